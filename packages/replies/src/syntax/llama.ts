// Llama 3.2 and 4: [NAME(key="text", other=1)]. Llama 3.1's other forms are read as JSON or Qwen's.

import { type Family, matchAt, type Reading, skipSpace, type WrittenCall } from "./family.ts";
import { jsonEnd, parseJson } from "./json.ts";

const KEY = /(\w{1,64}) ?= ?/y;
const NEXT_CALL = /,\s{0,16}([\w.]{1,80})\(/y;
const PARTIAL = /,?\s{0,16}[\w.]{0,80} ?$/y;
const SCALAR = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d[\d.]*|[Tt]rue|[Ff]alse|None|null/sy;

function valueEnd(text: string, at: number): number | undefined {
  if (/[{[]/.test(text.charAt(at))) return jsonEnd(text, at);
  const scalar = matchAt(SCALAR, text, at);
  if (scalar) return at + scalar[0].length;
  return /["']|^$/.test(text.charAt(at)) ? undefined : at;
}

/** A stream may have paused in the middle of a name. */
function notACall(text: string, at: number): Reading {
  return matchAt(PARTIAL, text, at) ? "cut-off" : { calls: [], end: at };
}

function read(text: string, from: number, first: string): Reading {
  const calls: WrittenCall[] = [];
  let pairs: string[] = [];
  let name = first;
  for (let at = skipSpace(text, from); at < text.length; at = skipSpace(text, at)) {
    if (text[at] === ")") {
      calls.push({ name, arguments: parseJson(`{${pairs.join(",")}}`) });
      const next = matchAt(NEXT_CALL, text, at + 1);
      at = next ? at + 1 + next[0].length : skipSpace(text, at + 1);
      if (!next) return text[at] === "]" ? { calls, end: at + 1 } : notACall(text, at);
      [name, pairs] = [next[1] ?? "", []];
      continue;
    }
    const key = matchAt(KEY, text, at);
    if (!key) return notACall(text, at);
    const start = at + key[0].length;
    const end = valueEnd(text, start);
    if (end === undefined) break;
    if (end === start) return { calls: [], end };
    pairs.push(`"${key[1]}":${text.slice(start, end)}`);
    at = text[end] === "," ? end + 1 : end;
  }
  return "cut-off";
}

export const llama: Family = {
  markers: ["<|python_tag|>", "<|python_start|>", "<|tool_call_start|>"],
  wrapper: /<\|(?:python_(?:tag|start|end)|tool_call_(?:start|end)|eo[mt](?:_id)?)\|>/y,
  head: /\[([\w.]{1,80})\((?=\s{0,16}(?:\w{1,64} ?=|\)))/y,
  read,
};
