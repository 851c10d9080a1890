// Kimi: <|tool_call_begin|>functions.NAME:0<|tool_call_argument_begin|>{…}<|tool_call_end|>.
import { type Family, readJsonArguments } from "./family.ts";

export const kimi: Family = {
  markers: ["<|tool_calls_section_begin|>", "<|tool_call_section_begin|>", "<|tool_call_begin|>"],
  wrapper: /<\|tool_calls?_section_(?:begin|end)\|>|<\|tool_call_(?:argument_)?end\|>/y,
  head: /<\|tool_call_begin\|>\s{0,8}([\w.:-]{1,80})\s{0,8}(?:<\|tool_call_argument_begin\|>|(?=\{))/y,
  read: readJsonArguments,
};
