import { createCodingTools } from "@mariozechner/pi-coding-agent";
import { mendReply } from "../src/mend.ts";
import { createMender } from "../src/stream/mend-stream.ts";

const deploy = {
  name: "deploy_site",
  parameters: {
    type: "object",
    properties: { siteName: { type: "string" }, dryRun: { type: "boolean" } },
    required: ["siteName"],
  },
};
const TOOLS = [...createCodingTools("/"), deploy];
const SYSTEM = { role: "system", content: "", toolsAdded: TOOLS };
export const ASK = { role: "user", content: "Go on.", timestamp: 1 };

export const text = (text) => ({ type: "text", text });
export const thinking = (thinking) => ({ type: "thinking", thinking });
export const call = (name, given, id = "c1") => ({ type: "toolCall", id, name, arguments: given });
export const result = (toolName, said, isError = false) => ({
  role: "toolResult",
  toolName,
  content: [text(said)],
  isError,
});

export function reply(content, rest = {}) {
  const usage = { input: 0, cacheRead: 0, cacheWrite: 0 };
  const blocks = typeof content === "string" ? [text(content)] : content;
  return { role: "assistant", content: blocks, stopReason: "stop", timestamp: 2, usage, ...rest };
}

export function mend(content, { history = [ASK], raw, ...rest } = {}) {
  return mendReply(reply(content, rest), { tools: TOOLS, history, sent: history }, raw);
}

/** Each call as [name, arguments], or [name, its error]. */
export function callsIn({ message }) {
  return message.content
    .filter(({ type }) => type === "toolCall")
    .map((each) => [each.name, each.argumentsError ?? each.arguments]);
}

export async function run(events, { chunks = [], body } = {}) {
  const history = [SYSTEM, ASK];
  const mender = createMender({ history, sent: history, errorBody: () => body });
  for (const chunk of chunks) mender.observe(undefined)(chunk);
  const out = await Array.fromAsync(mender.mend(events));
  const joined = (type) => out.flatMap((each) => (each.type === type ? each.delta : [])).join("");
  return { last: out.at(-1), shown: joined("text_delta"), thought: joined("thinking_delta"), out };
}

/** Streams a text in these pieces. With `open`, the reply has not ended yet. */
export function stream(pieces, open = false) {
  const partial = reply(pieces.join(""));
  return run([
    { type: "start", partial },
    ...pieces.map((delta) => ({ type: "text_delta", contentIndex: 0, delta, partial })),
    ...(open ? [] : [{ type: "done", reason: "stop", message: partial }]),
  ]);
}
