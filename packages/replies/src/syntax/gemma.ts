// Gemma: <|tool_call>call:NAME{key:<|"|>text<|"|>}<tool_call|>. FunctionGemma quotes with <escape>.

import { type Family, matchAt } from "./family.ts";
import { jsonEnd, parseJson } from "./json.ts";

const NEXT = /<\|"\|>|<escape>|<tool_call\|>|<end_function_call>|<\|tool_call>/g;
const QUOTES = ['<|"|>', "<escape>"];

export const gemma: Family = {
  markers: ["<|tool_call>", "<start_function_call>"],
  wrapper: /<tool_call\|>|<end_function_call>|<\|tool_response>|<end_of_turn>|<turn\|>|<eos>/y,
  head: /(?:(?:<\|tool_call>|<start_function_call>)\s{0,8})?call:([\w.:-]{1,80}) ?(?=\{)/y,
  read(text, from, name) {
    let json = "";
    let at = from;
    for (;;) {
      const token = matchAt(NEXT, text, at);
      const end = token?.index ?? text.length;
      const between = text.slice(at, end);
      json += between.includes('"') ? between : between.replace(/(?<=[{,]\s?)[\w-]+(?=:)/g, '"$&"');
      if (!token || !QUOTES.includes(token[0])) {
        const length = jsonEnd(json, 0);
        if (length === undefined && !token) return "cut-off";
        const call = { name, arguments: parseJson(json.slice(0, length)) };
        return { calls: [call], end: Math.max(at, end - (json.length - (length ?? json.length))) };
      }
      const start = end + token[0].length;
      const close = text.indexOf(token[0], start);
      if (close < 0) return "cut-off";
      json += JSON.stringify(text.slice(start, close));
      at = close + token[0].length;
    }
  },
};
