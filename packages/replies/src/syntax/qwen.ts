// Qwen3-Coder, Nemotron, Step and Seed: <function=NAME><parameter=KEY>VALUE</parameter></function>.
// Llama 3.1 uses the same head with JSON after it, and often drops the ">".
import { type Family, readTaggedArguments } from "./family.ts";

const readTags = readTaggedArguments({
  open: /<parameter(?:=| name=)["']?([\w.-]{1,64})["']? ?>/y,
  close:
    /<\/parameter>(?=\s{0,64}(?:<parameter[= ]|<\/function>|<\/tool_call>|$))|\n(?=<parameter=|<\/function>\s{0,64}(?:<\/tool_call>|$))/g,
  end: /<\/function>|(?=<\/tool_call>)/y,
  nested: /<function=|<\/parameter>\s{0,8}$/,
});

export const qwen: Family = {
  markers: ["<tool_call>", "<seed:tool_call>", "<function=", "<function name="],
  wrapper:
    /<tool_call>\s{0,8}```(?:json)?|(?:\}|```)\s{0,8}<\/tool_call>|<\/?(?:seed:)?tool_call>|<\/function>|<\/think>|<\|im_end\|>/y,
  head: /<function(?:=| name=)["']?([\w.:-]{1,80})["']?(?: ?>|[ =,(]{0,2}(?=\{))/y,
  read(text, at, name) {
    const reading = readTags(text, at, name);
    if (reading === "cut-off") return reading;
    return { ...reading, end: reading.end + (/[)>]/.test(text.charAt(reading.end)) ? 1 : 0) };
  },
};
