// Mistral: [TOOL_CALLS]NAME[ARGS]{…}. Older models put a JSON list after [TOOL_CALLS].
import { type Family, readJsonArguments } from "./family.ts";

export const mistral: Family = {
  markers: ["[TOOL_CALLS]"],
  wrapper: /\[TOOL_CALLS\]|<\/s>/y,
  head: /\[TOOL_CALLS\]\s{0,8}([\w.:-]{1,80})(?:\[CALL_ID\]\w{1,40})?\s{0,8}(?:\[ARGS\]|(?=\{))/y,
  read: readJsonArguments,
};
