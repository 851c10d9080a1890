// Takes the calls that a model wrote as text out of that text.
import type { Message, Tool, ToolCall } from "@mariozechner/pi-ai";
import { findRuns } from "../syntax/scan.ts";
import { isCopied, isDiscussed, wasAskedToShow } from "./intent.ts";
import { type Draft, toolFor } from "./mend-call.ts";
import { CUT_OFF } from "./native.ts";

/** More than this in one reply is a model that cannot stop. */
const MAX_CALLS = 64;
const MIXED = "it was written as text, among other calls and words, so what was meant is unclear";

export interface Request {
  tools: Tool[];
  history: Message[];
}

export interface Written {
  /** The text before the calls. */
  text: string;
  drafts: Draft[];
}

function callNamed(name: string): ToolCall {
  return { type: "toolCall", id: "", name, arguments: {} };
}

/** A call counts only if nothing but other calls follows it: a model that calls a tool stops. */
export function writtenCalls(text: string, { tools, history }: Request): Written | undefined {
  const runs = tools.length > 0 ? findRuns(text) : [];
  const run = runs.at(-1);
  if (!run || run.end < text.length || runs.length + run.calls.length > MAX_CALLS) return undefined;
  const known = run.calls.every(({ name }) => toolFor(callNamed(name), tools));
  if (!known && !run.marked) return undefined;
  const leads = runs.map(({ start }, at) => text.slice(runs[at - 1]?.end ?? 0, start));
  if (leads.some(isDiscussed) || wasAskedToShow(history)) return undefined;
  const sources = run.calls.map(({ source }) => source);
  if (sources.length > 0 && isCopied(sources, history)) return undefined;

  const problem = runs.length > 1 ? MIXED : undefined;
  const drafts: Draft[] = run.calls.map(({ name, arguments: given }) => ({
    call: callNamed(name),
    arguments: given,
    reread: true,
    problem,
  }));
  if (run.cutOff !== undefined) {
    const call = callNamed(run.cutOff);
    if (!toolFor(call, tools)) return undefined;
    drafts.push({ call, arguments: undefined, reread: true, problem: CUT_OFF });
  }
  return { text: text.slice(0, run.start).trimEnd(), drafts };
}
