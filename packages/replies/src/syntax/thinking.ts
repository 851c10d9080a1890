// Tells thinking from the answer, in a reply that marks it with tags. Only a reply's opening
// counts: further on, a tag is something that the model is writing about.
import { trackQuoting } from "./quoting.ts";

export interface Piece {
  type: "text" | "thinking";
  text: string;
}

interface Section {
  open: string;
  closer: string;
  type: Piece["type"];
}

const channel = (name: string, type: Piece["type"]): Section[] =>
  ["", "<|start|>assistant"].map((start) => ({
    open: `${start}<|channel|>${name}<|message|>`,
    closer: name === "final" ? "<|return|>" : "<|end|>",
    type,
  }));
const thought = (open: string, closer: string): Section => ({
  open,
  closer,
  type: "thinking",
});
const SECTIONS: Section[] = [
  ...["think", "thinking", "thought", "reasoning", "seed:think", "mm:think"].map((tag) =>
    thought(`<${tag}>`, `</${tag}>`),
  ),
  thought("◁think▷", "◁/think▷"),
  thought("[THINK]", "[/THINK]"),
  thought("<|channel>thought", "<channel|>"),
  // Left over when the server has taken the thinking out.
  thought("</think>", ""),
  ...channel("analysis", "thinking"),
  ...channel("commentary", "text"),
  ...channel("final", "text"),
];

export interface Splitter {
  push(delta: string): Piece[];
  /** Gives up what was held because it might have become a tag. */
  end(): Piece[];
}

function partialCloserAt(text: string, closer: string): number {
  for (let at = Math.max(0, text.length - closer.length); at < text.length; at++) {
    if (closer.startsWith(text.slice(at))) return at;
  }
  return text.length;
}

/** However a text is split into deltas, the pieces join to the same thinking and the same answer. */
export function splitThinking(): Splitter {
  let held = "";
  let space = "";
  let section: Section | "answer" | undefined;
  let tagged = false;

  function step(pieces: Piece[]): boolean {
    if (section === "answer") {
      pieces.push({ type: "text", text: held });
      held = "";
      return false;
    }
    if (section) {
      const { closer, type } = section;
      const at = held.indexOf(closer);
      const end = at < 0 ? partialCloserAt(held, closer) : at;
      pieces.push({ type, text: held.slice(0, end) });
      held = held.slice(at < 0 ? end : end + closer.length);
      if (at >= 0) section = undefined;
      return at >= 0;
    }
    const rest = held.trimStart();
    if (!tagged) space += held.slice(0, held.length - rest.length);
    held = rest;
    section = SECTIONS.find(({ open }) => rest.startsWith(open));
    if (section) [held, space, tagged] = [rest.slice(section.open.length), "", true];
    else if (SECTIONS.some(({ open }) => open.startsWith(rest))) return false;
    else [section, held, space] = ["answer", space + rest, ""];
    return true;
  }

  return {
    push(delta) {
      const pieces: Piece[] = [];
      held += delta;
      while (step(pieces));
      return pieces.filter(({ text }) => text !== "");
    },
    end() {
      const text = space + held;
      [space, held] = ["", ""];
      return text ? [{ type: typeof section === "object" ? section.type : "text", text }] : [];
    },
  };
}

/** Some templates put the opening tag in the prompt, so that the reply has only the closing one. */
function beforeLoneCloser(text: string): { thinking: string; text: string } | undefined {
  const found = /(?<=\n)<\/think>|(?<! )<\/think>(?=\r?\n|<)|(?<=[.!?] ?)<\/think>/.exec(text);
  if (!found) return undefined;
  const thinking = text.slice(0, found.index);
  const answer = text.slice(found.index + found[0].length).trimStart();
  const quoting = trackQuoting();
  quoting.push(thinking);
  // A tag inside a written call belongs to its arguments.
  const plain = !/<think>|<(?:tool_call|function=|invoke )|\{"/.test(thinking);
  return plain && answer && !quoting.isQuoted() ? { thinking, text: answer } : undefined;
}

export function separateThinking(reply: string): { thinking: string; text: string } {
  const splitter = splitThinking();
  const parts = { thinking: "", text: "" };
  for (const piece of [...splitter.push(reply), ...splitter.end()]) parts[piece.type] += piece.text;
  return parts.text === reply ? (beforeLoneCloser(reply) ?? parts) : parts;
}

export function withoutThinking(reply: string): string {
  return separateThinking(reply).text;
}
