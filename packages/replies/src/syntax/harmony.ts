// gpt-oss: <|channel|>commentary to=functions.NAME <|constrain|>json<|message|>{…}<|call|>. The
// recipient may come before the channel, and some servers strip the special tokens.
import { type Family, readJsonArguments } from "./family.ts";

const CHANNEL = "(?:<\\|channel\\|>)?(?:commentary|analysis)";
const FORMAT = "(?:<\\|constrain\\|>)? ?(?:json|code)?";

export const harmony: Family = {
  markers: [
    "<|start|>assistant",
    "<|channel|>",
    "assistantcommentary to=",
    "commentary to=functions.",
    "to=functions.",
  ],
  wrapper: /<\|(?:call|end|return)\|>/y,
  head: new RegExp(
    `(?:<\\|start\\|>)?(?:assistant)?(?:${CHANNEL})? ?to=([\\w.:-]{1,80}?)(?:json)?(?![\\w.:-])\\s?(?:${CHANNEL})? ?${FORMAT}\\s?(?:<\\|message\\|>|(?=\\{))`,
    "y",
  ),
  read: readJsonArguments,
};
