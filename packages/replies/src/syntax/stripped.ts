// What is left of Kimi's or Mistral's call once a server has stripped the special tokens:
// functions.NAME:0{…} or NAME{…}.
import { type Family, readJsonArguments } from "./family.ts";

export const stripped: Family = {
  markers: [],
  head: /((?:functions\.)?[\w-]{1,64}(?::\d{1,4})?)(?:\[ARGS\]|(?<=:\d+) |<\|tool_call_argument_begin\|>)?(?=\{\s{0,16}")/y,
  read: readJsonArguments,
};
