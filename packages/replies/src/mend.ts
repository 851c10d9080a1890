// Mends a finished reply, and judges whether it is of any use.
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AssistantMessage, ToolCall } from "@mariozechner/pi-ai";
import { type Draft, mendCall } from "./calls/mend-call.ts";
import { CUT_OFF, nativeDrafts } from "./calls/native.ts";
import type { RawCall } from "./calls/raw-calls.ts";
import { type Request, writtenCalls } from "./calls/written.ts";
import { hasSubstance } from "./history/handoff.ts";
import { droppedInput } from "./judge/dropped-input.ts";
import { findLoop } from "./judge/loops.ts";
import { type Loss, MAX_CALLS, MAX_REPLY_CHARS } from "./judge/losses.ts";
import { endsRepeating, isRepeating } from "./judge/repetition.ts";
import { separateThinking } from "./syntax/thinking.ts";

type Block = AssistantMessage["content"][number];

/** What is left of an empty reply when the server does not know the model's last token. */
const ONLY_TOKENS = /^\s*(?:(?:<[|｜][\w▁]{1,30}[|｜]>|<\/s>|<eos>|<end_of_turn>)\s*){1,8}$/;

export interface ReplyRequest extends Request {
  /** The messages as they went out, if they are known. */
  sent?: Request["history"];
}

export interface Verdict {
  /** The same object, if there was nothing to mend. */
  message: AssistantMessage;
  mended: boolean;
  /** Set if the reply must not be used. */
  loss?: Loss;
}

export function wordsOf(block: Block): string {
  return block.type === "text" ? block.text : block.type === "thinking" ? block.thinking : "";
}

function withThinkingApart(content: Block[]): Block[] {
  const first = content.find((block) => block.type === "text");
  if (!first) return content;
  const { thinking, text } = separateThinking(first.text);
  if (text === first.text) return content;
  const parts: Block[] = [];
  if (thinking.trim()) parts.push({ type: "thinking", thinking: thinking.trim() });
  if (text) parts.push({ ...first, text });
  return content.toSpliced(content.indexOf(first), 1, ...parts);
}

function withWords(block: Block, text: string): Block[] {
  if (block.type === "text") return text ? [{ ...block, text }] : [];
  // Signed thinking must go back as it came. Chat Completions keeps only a field's name there.
  const signed =
    block.type !== "thinking" || !/^(reasoning\w*)?$/.test(block.thinkingSignature ?? "");
  if (signed) return [block];
  return text ? [{ ...block, thinking: text }] : [];
}

/** Calls are looked for in the thinking only if the reply has nothing else. */
function takeWritten(words: Block[], request: Request): { words: Block[]; drafts: Draft[] } {
  const filled = words.filter((block) => /\S/.test(wordsOf(block)));
  const block = filled.findLast(({ type }) => type === "text") ?? filled.at(-1);
  const written = block && writtenCalls(wordsOf(block), request);
  if (!block || !written) return { words, drafts: [] };
  const rest = filled.flatMap((each) => (each === block ? withWords(each, written.text) : [each]));
  return { words: rest, drafts: written.drafts };
}

/** Nine letters and digits suit every service. */
function withIds(calls: ToolCall[], seed: string): ToolCall[] {
  const taken = new Set<string>();
  return calls.map((call, at) => {
    const valid = typeof call.id === "string" && call.id.trim() !== "" && !taken.has(call.id);
    taken.add(call.id);
    return valid ? call : { ...call, id: hash("sha1", `${seed} ${at}`).slice(0, 9) };
  });
}

function lossInWords({ content, stopReason }: AssistantMessage, raw: RawCall[]): Loss | undefined {
  const texts = content.map(wordsOf);
  const chars = [...texts, ...raw.map(({ text }) => text)].reduce((n, each) => n + each.length, 0);
  if (chars > MAX_REPLY_CHARS) return "reply-too-long";
  const cut = stopReason === "length" && endsRepeating(texts.at(-1) ?? "");
  return cut || texts.some((text) => isRepeating(text, false)) ? "repetition" : undefined;
}

function lossIn(
  message: AssistantMessage,
  drafts: Draft[],
  request: ReplyRequest,
): Loss | undefined {
  if (request.sent && droppedInput(message, request.sent)) return "input-dropped";
  const content = message.content.filter((block) => !ONLY_TOKENS.test(wordsOf(block)));
  if (!hasSubstance({ ...message, content }))
    return content.some((block) => /\S/.test(wordsOf(block))) ? "only-thinking" : "empty-reply";
  // A model that ran out of tokens is told so, and can do the work in smaller calls.
  if (message.stopReason !== "length" && drafts.some(({ problem }) => problem === CUT_OFF))
    return "cut-off-call";
  const calls = message.content.filter((block) => block.type === "toolCall");
  const names = request.tools.map(({ name }) => name);
  return calls.length > 0 && findLoop(request.history, names)?.(calls)
    ? "repeated-call"
    : undefined;
}

/** `raw` is the reply's calls as the service sent them, where those were kept. */
export function mendReply(
  reply: AssistantMessage,
  request: ReplyRequest,
  raw: RawCall[] = [],
): Verdict {
  const asItIs = { message: reply, mended: false };
  if (!["stop", "length", "toolUse"].includes(reply.stopReason)) return asItIs;
  const endless = lossInWords(reply, raw);
  if (endless) return { ...asItIs, loss: endless };

  const blocks = withThinkingApart(reply.content);
  const native = blocks.filter((block) => block.type === "toolCall");
  const said = blocks.filter(({ type }) => type !== "toolCall");
  const written = takeWritten(said, request);
  const drafts = native.length > 0 ? nativeDrafts(native, raw) : written.drafts;
  if (drafts.length > MAX_CALLS) return { ...asItIs, loss: "repetition" };
  const calls = withIds(
    drafts.map((draft) => mendCall(draft, request.tools)),
    `${reply.timestamp} ${request.history.length}`,
  );
  const sameCalls =
    calls.length === native.length && calls.every((call, at) => call === native[at]);
  // Beside real calls, written ones are never made. Some servers leave a copy in the text.
  const isMade = (draft: Draft): boolean => {
    const { name, arguments: given } = mendCall(draft, request.tools);
    return calls.some((call) => call.name === name && isDeepStrictEqual(call.arguments, given));
  };
  const words = native.length === 0 || written.drafts.every(isMade) ? written.words : said;
  const content = sameCalls && words === said ? blocks : [...words, ...calls];
  const mended = content !== reply.content;
  const stopReason = calls.length > 0 && reply.stopReason === "stop" ? "toolUse" : reply.stopReason;
  const message = mended ? { ...reply, content, stopReason } : reply;
  return { message, mended, loss: lossIn(message, drafts, request) };
}
