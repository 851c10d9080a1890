// MiniMax: <invoke name="NAME"><parameter name="KEY">VALUE</parameter></invoke>.
import { type Family, readTaggedArguments } from "./family.ts";

export const minimax: Family = {
  markers: ["<minimax:tool_call>", "<function_calls>", "<tool_calls>", "<invoke name="],
  wrapper: /<\/?(?:minimax:tool_call|function_calls|tool_calls|invoke)>/y,
  head: /<invoke name=["']?([\w.:-]{1,80})["']? ?>/y,
  read: readTaggedArguments({
    open: /<parameter name=["']?([\w.-]{1,64})["']?(?: string="\w{4,5}")? ?>/y,
    close: /<\/parameter>(?=\s{0,64}(?:<parameter |<\/invoke>|<\/minimax:|$))/g,
    end: /<\/invoke>|(?=<\/minimax:tool_call>)/y,
    nested: /<invoke name=/,
  }),
};
