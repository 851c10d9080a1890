// DeepSeek: DSML tags since V3.2, and special tokens around JSON before. The bars come full-width
// or plain, single or doubled.
import { type Family, matchAt, readJsonArguments, readTaggedArguments } from "./family.ts";

const DSML = " ?[｜|]{1,2} ?DSML ?[｜|]{1,2} ?";
const FENCE_END = /\s{0,8}```/y;

export const dsml: Family = {
  markers: ["<｜DSML", "<｜｜DSML", "<|DSML", "<||DSML", "< | DSML"],
  wrapper: new RegExp(`</?${DSML}(?:tool_calls|function_calls|calls|invoke)>`, "y"),
  head: new RegExp(`<${DSML}invoke name="([\\w.:-]{1,80})" ?>`, "y"),
  read: readTaggedArguments({
    open: new RegExp(`<${DSML}parameter name="([\\w.-]{1,64})"(?: string="\\w{4,5}")? ?>`, "y"),
    close: new RegExp(`</${DSML}parameter>(?=\\s{0,64}(?:</?${DSML}|$))`, "g"),
    end: new RegExp(`</${DSML}invoke>`, "y"),
    nested: new RegExp(`<${DSML}invoke`),
  }),
};

export const deepseek: Family = {
  markers: ["<｜tool▁call", "<|tool▁call", "<｜tool_call", "<|tool_calls_begin|>"],
  wrapper: /<[｜|](?:tool[▁_]calls[▁_](?:begin|end)|tool[▁_]call[▁_]end|end▁of▁sentence)[｜|]>/y,
  // V3 and R1 put "function" first, and fence the JSON.
  head: /<[｜|]tool[▁_]call[▁_]begin[｜|]>\s{0,8}(?:function<[｜|]tool[▁_]sep[｜|]>)?([\w.:-]{1,80})\s{0,8}(?:<[｜|]tool[▁_]sep[｜|]>|```(?:json)?|(?=\{))/y,
  read(text, at, name) {
    const reading = readJsonArguments(text, at, name);
    if (reading === "cut-off") return reading;
    const fence = matchAt(FENCE_END, text, reading.end)?.[0] ?? "";
    return { ...reading, end: reading.end + fence.length };
  },
};
