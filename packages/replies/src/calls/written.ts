// Takes the calls that a model wrote as text out of that text.
import type { Message, Tool, ToolCall } from "@mariozechner/pi-ai";
import { findRuns, type Run } from "../syntax/scan.ts";
import { isCopied, isDiscussed, wasAskedToShow } from "./intent.ts";
import { type Draft, toolFor } from "./mend-call.ts";
import { CUT_OFF } from "./native.ts";

/** More than this in one reply is a model that cannot stop. */
const MAX_CALLS = 64;
const MIXED = "it was written as text, among other calls and words, so what was meant is unclear";
/** The tool of a call that was cut off, in any syntax that marks one. */
const CUT_NAME = /[\w.:-]+/g;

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

function cutOffDraft(text: string, run: Run, tools: Tool[]): Draft | undefined {
  const last = run.calls.at(-1)?.source;
  const from = last ? text.lastIndexOf(last) + last.length : run.start;
  const words = text.slice(from, from + 200).match(CUT_NAME) ?? [];
  const call = words.map(callNamed).find((each) => toolFor(each, tools));
  return call && { call, arguments: undefined, reread: true, problem: CUT_OFF };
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
  if (run.cutOff) {
    const cut = cutOffDraft(text, run, tools);
    if (!cut) return undefined;
    drafts.push(cut);
  }
  return { text: text.slice(0, run.start).trimEnd(), drafts };
}
