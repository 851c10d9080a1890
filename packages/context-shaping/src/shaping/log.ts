// Says in few words what turns did: for the log of dropped turns, and for a summary's writer.
import { contentText } from "@mariozechner/pi-ai";
import { plainLine } from "@pi-thrift/extension-kit";
import type { Count } from "../counting/counter.ts";
import type { ToolAction } from "../history/actions.ts";
import type { Turn } from "../history/history.ts";
import { abridge, fairCap, tail, take } from "./clip.ts";

export function snippet(text: string, chars: number): string {
  return plainLine(text.slice(0, chars * 4).toWellFormed(), chars);
}

/** "read src/a.ts", "bash: npm test". Never the text of an edit or a write. */
function describe({ call, path }: ToolAction): string {
  if (path !== undefined) return `${call.name} ${snippet(path, 160)}`;
  const { command } = call.arguments ?? {};
  const detail = typeof command === "string" ? command : (JSON.stringify(call.arguments) ?? "");
  return `${snippet(call.name, 40)}: ${snippet(detail.replace(/^cd \S+ && /, ""), 90)}`;
}

function outcome({ failed, result }: ToolAction): string {
  if (!failed) return "ok";
  const ending = result.text.slice(-400).trim().split(/\n+/).slice(-2).join(" ");
  return `failed: ${snippet(ending, 110)}`;
}

/** The first of `items` that fit, each once and with a separator. */
function firstFitting(items: IteratorObject<string>, tokens: number, count: Count): string[] {
  const seen = new Set<string>();
  const distinct = items.filter((item) => !seen.has(item) && seen.add(item));
  return take(distinct, tokens, (item) => count(item) + 1);
}

/** Files changed and read, and commands with their outcomes. The newest are kept. */
export function actionLog(turns: Turn[], tokens: number, count: Count): string {
  const actions = turns.flatMap((turn) => turn.actions).reverse();
  const paths = (read: boolean): IteratorObject<string> =>
    actions
      .values()
      .filter(({ call, path, failed }) => path && !failed && read === (call.name === "read"))
      .map(({ path = "" }) => snippet(path, 160));
  const changed = firstFitting(paths(false), tokens * 0.35, count);
  const read = firstFitting(paths(true), tokens * 0.25, count).filter((p) => !changed.includes(p));
  const lists = Object.entries({ Changed: changed, Read: read })
    .filter(([, list]) => list.length > 0)
    .map(([label, list]) => `${label}: ${list.join(", ")}`);
  const others = actions
    .values()
    .filter(({ path, failed }) => path === undefined || failed)
    .map((action) => `- ${describe(action)} → ${outcome(action)}`);
  const commands = firstFitting(others, tokens - count(lists.join("\n")) - 1, count);
  return [...lists, ...commands.reverse()].join("\n");
}

const SPEAKERS: Partial<Record<Turn["lead"]["kind"], string>> = {
  user: "User",
  replies: "Assistant",
  summary: "Summary of what came before",
};
const MIN_PASSAGE_TOKENS = 40;
const USER_WEIGHT = 4;

const OUTPUT_LINES = 3;
const OUTPUT_CHARS = 200;

/** What was said, and what each call came to. A summary has no use for the text of files. */
export function storyOf(turns: Turn[]): Passage[] {
  return passagesOf(turns, (action) => {
    const told = `Called ${describe(action)} → ${outcome(action)}`;
    if (action.failed || action.path !== undefined) return told;
    // From the start of a line, since a secret that has lost its name cannot be masked.
    const ending = action.result.text.trimEnd().split("\n").slice(-OUTPUT_LINES).join("\n");
    return `${told}: ${snippet(ending, OUTPUT_CHARS)}`;
  });
}

/** The same with all the output, for turns that the model has yet to see. */
export function fullStoryOf(turns: Turn[]): Passage[] {
  return passagesOf(
    turns,
    (action) =>
      `Called ${describe(action)} → ${action.failed ? "failed" : "ok"}\n${action.result.text}`,
  );
}

interface Passage {
  text: string;
  weight: number;
}

function passagesOf(turns: Turn[], tell: (action: ToolAction) => string): Passage[] {
  return turns.flatMap(({ lead, actions }) => {
    const said = contentText(lead.message.content).trim();
    // What the user and earlier summaries said matters more than any output.
    const weight = lead.kind === "user" || lead.kind === "summary" ? USER_WEIGHT : 1;
    return [
      ...(said ? [{ text: `${SPEAKERS[lead.kind] ?? "Note"}: ${said}`, weight }] : []),
      ...actions.map((action) => ({ text: tell(action), weight: 1 })),
    ];
  });
}

/** As plain text, with long passages shortened evenly and the oldest left out if need be. */
export function transcriptOf(story: Passage[], tokens: number, count: Count): string {
  const passages = story.slice(-Math.ceil(tokens / 4));
  const sizes = passages.flatMap(({ text, weight }) =>
    Array<number>(weight).fill((count(text, (tokens / passages.length) * 8) + 2) / weight),
  );
  const cap = Math.min(tokens, Math.max(MIN_PASSAGE_TOKENS, fairCap(sizes, tokens))) - 2;
  const shortened = passages.map(({ text, weight }) => abridge(text, cap * weight, count));
  return tail(shortened.join("\n\n"), tokens, count);
}
