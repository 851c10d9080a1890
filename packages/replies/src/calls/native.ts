// Reads again the calls that came as calls, where Pi could not read them or read them wrongly.
import type { ToolCall } from "@mariozechner/pi-ai";
import { isFields, jsonEnd, parseJson, parseStrictly } from "../syntax/json.ts";
import type { Draft } from "./mend-call.ts";
import type { RawCall } from "./raw-calls.ts";

export const CUT_OFF =
  "its arguments were cut off before their end. If they are long, do the work in smaller calls";
const RECEIVED = "\n\nReceived arguments:\n";
/** A fence, a special token or a closer too many, which servers leave around the arguments. */
const LEFTOVERS = /^(?:[\s}\]`]|<[^<>]{1,40}>)*$/;

function reread(call: ToolCall, given: string): Draft {
  const text = given.trim().replace(/^(?:```(?:json)?\s*|\{\}\s*(?=\{))/, "");
  const draft = { call, reread: true };
  if (text === "" || text === "null") return { ...draft, arguments: {} };
  const whole = parseStrictly(text);
  if (whole !== undefined || !/^[{[]/.test(text)) return { ...draft, arguments: whole };
  const end = jsonEnd(text, 0);
  if (end === undefined) return { ...draft, arguments: undefined, problem: CUT_OFF };
  const [first, rest] = [text.slice(0, end), text.slice(end)];
  const alone = LEFTOVERS.test(rest) || rest.trim() === first;
  return { ...draft, arguments: alone ? parseJson(first) : undefined };
}

function draftOf(call: ToolCall, raw: string | undefined): Draft {
  const asRead = { call, arguments: call.arguments, reread: false };
  const error = call.argumentsError ?? "";
  const text = raw || (error.includes(RECEIVED) ? error.split(RECEIVED)[1] : undefined);
  if (text === undefined) return asRead;
  const unread = error.includes(RECEIVED) || Object.keys(call.arguments ?? {}).length === 0;
  const parsed = parseStrictly(text);
  if (!isFields(parsed)) return reread(call, text);
  const missed = unread && Object.keys(parsed).length > 0 && (!error || error.includes(RECEIVED));
  return missed ? reread(call, text) : asRead;
}

export function nativeDrafts(calls: ToolCall[], raw: RawCall[]): Draft[] {
  if (raw.length === 0 || raw.length === calls.length)
    return calls.map((call, at) => draftOf(call, raw[at]?.text));
  return raw.map(({ id, name, text }) => {
    const asRead = calls.find((call) => call.id === id && call.name === name);
    return reread({ ...asRead, type: "toolCall", id, name, arguments: {} }, text);
  });
}
