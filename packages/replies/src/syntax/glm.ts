// GLM: <tool_call>NAME<arg_key>KEY</arg_key><arg_value>VALUE</arg_value></tool_call>.
import { type Family, readTaggedArguments } from "./family.ts";

const readTags = readTaggedArguments({
  open: /<arg_key>\s{0,8}([\w.-]{1,64})\s{0,8}<\/arg_key>(?:\s{0,16}<arg_value>|(?!\s*(?:<|$)))/y,
  close: /<\/arg_value>(?=\s{0,64}(?:<arg_key>|<\/tool_call>|$))/g,
  end: /<\/tool_call>/y,
  nested: /<\/arg_key>\s{0,16}<arg_value>/,
});

export const glm: Family = {
  markers: ["<tool_call>"],
  wrapper: /<\|observation\|>/y,
  head: /<tool_call>\s{0,8}([\w.:-]{1,80})(?=\s{0,16}(?:<arg_key>|<\/tool_call>|\{))/y,
  read: readTags,
};
