// Takes the calls that a model wrote as text out of that text.
import type { Message, Tool, ToolCall } from "@mariozechner/pi-ai";
import { MAX_CALLS } from "../judge/losses.ts";
import { findRuns, isOpen, type Run } from "../syntax/scan.ts";
import { isCopied, isDiscussed, wasAskedToShow } from "./intent.ts";
import { type Draft, toolFor } from "./mend-call.ts";
import { CUT_OFF } from "./native.ts";

const MIXED = "it was written as text, among other calls and words, so what was meant is unclear";

const GARBLED = "it was written as text, in a form that could not be read";
const CLOSING_TAG = /<[/|｜][^<>]{1,40}>\s{0,8}$/;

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

/** For markup that runs to the end of a text, and that no syntax can read. */
function unreadable(text: string, run: Run, { tools, history }: Request): Written | undefined {
  const [before, markup] = [text.slice(0, run.start), text.slice(run.start)];
  const words = markup.slice(0, 200).match(/\w+/g) ?? [];
  const named = words.map(callNamed).find((call) => toolFor(call, tools));
  const closed = CLOSING_TAG.test(markup.slice(-64));
  const isCall = closed
    ? named && !isCopied([markup], history)
    : isOpen(text, { ...run, end: run.start });
  if (!isCall || isDiscussed(before) || wasAskedToShow(history)) return undefined;
  const problem = closed ? GARBLED : CUT_OFF;
  const draft = { call: named ?? callNamed(""), arguments: undefined, reread: true, problem };
  return { text: before.trimEnd(), drafts: [draft] };
}

/** A call counts only if nothing but other calls follows it: a model that calls a tool stops. */
export function writtenCalls(text: string, request: Request): Written | undefined {
  const { tools, history } = request;
  const found = tools.length > 0 ? findRuns(text) : [];
  const runs = found.filter(({ calls, cutOff }) => calls.length > 0 || cutOff !== undefined);
  const run = runs.at(-1);
  if (!run) return found[0] && unreadable(text, found[0], request);
  if (run.end < text.length) return undefined;
  const known = run.calls.every(({ name }) => toolFor(callNamed(name), tools));
  if (!known && !run.marked) return undefined;
  const leads = runs.map(({ start }, at) => text.slice(runs[at - 1]?.end ?? 0, start));
  if (leads.some(isDiscussed) || wasAskedToShow(history)) return undefined;
  const sources = run.calls.slice(0, MAX_CALLS).map(({ source }) => source);
  if (sources.length > 0 && isCopied(sources, history)) return undefined;

  const problem = found.length > 1 ? MIXED : undefined;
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
