// Streams each recorded reply through mending, with the history that it had.
import type { Message, Tool } from "@mariozechner/pi-ai";
import { createCodingTools } from "@mariozechner/pi-coding-agent";
import { createMender } from "@pi-thrift/replies/stream/mend-stream";
import { eventsOf } from "./streamed.ts";

export interface Replayed {
  /** What mending did to the reply, if anything. */
  change: string | undefined;
  durationMs: number;
  /** Whether its first word came out on the very event that brought it. */
  firstWordAtOnce: boolean;
}

/** Pi's own tools, and any other that the conversation used, with no schema. */
function systemFor(messages: Message[]): Message {
  const own: Tool[] = createCodingTools("/");
  const used = new Set(
    messages.flatMap((each) => (each.role === "toolResult" ? [each.toolName] : [])),
  );
  const others = [...used].filter((name) => !own.some((tool) => tool.name === name));
  const toolsAdded = [...own, ...others.map((name) => ({ name, description: "", parameters: {} }))];
  return { role: "system", content: "", timestamp: 0, toolsAdded };
}

export async function replay(messages: Message[]): Promise<Replayed[]> {
  const history = [systemFor(messages)];
  const results: Replayed[] = [];
  for (const message of messages) {
    if (message.role === "assistant") {
      // The recordings were compacted, so their counts are not those of this history.
      const reply = {
        ...message,
        usage: { ...message.usage, input: 0, cacheRead: 0, cacheWrite: 0 },
      };
      const events = eventsOf(reply);
      let [taken, shown, firstWordAt] = [0, "", -1];
      let change: string | undefined;
      const source = async function* (): AsyncGenerator<(typeof events)[number]> {
        while (taken < events.length) yield* events.slice(taken, ++taken);
      };
      const start = performance.now();
      const mender = createMender({ history, sent: history, errorBody: () => undefined });
      for await (const event of mender.mend(source())) {
        if (event.type === "text_delta") shown += event.delta;
        if (event.type === "text_delta" && firstWordAt < 0) firstWordAt = taken - 1;
        if (event.type === "lost") change = event.loss;
        if (event.type === "done" && event.message !== reply) change = "mended";
      }
      const durationMs = performance.now() - start;
      const text = reply.content.map((block) => (block.type === "text" ? block.text : "")).join("");
      if (shown !== text) change ??= "streamed differently";
      const firstWord = events.findIndex(
        (each) => each.type === "text_delta" && /\S/.test(each.delta),
      );
      results.push({
        change,
        durationMs,
        firstWordAtOnce: firstWord < 0 || firstWordAt <= firstWord,
      });
    }
    history.push(message);
  }
  return results;
}
