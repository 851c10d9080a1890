// Makes up a coding session: reads, edits near one another, test runs, and a user who steers.
import type { AssistantMessage, JsonObject, Message } from "@mariozechner/pi-ai";
import { NO_USAGE } from "@pi-thrift/context-shaping/shaping/shape";
import { seededRandom } from "@pi-thrift/simulator";
import { READER, type Recording } from "./recording.ts";

const WORDS =
  "order cart price user token cache retry limit queue file path index name total".split(" ");

interface Writer {
  below(limit: number): number;
  word(): string;
  prose(words: number): string;
  /** Lines, each with its line end. */
  code(lines: number): string[];
}

export function writer(random: () => number): Writer {
  const below = (limit: number): number => Math.floor(random() * limit);
  const word = (): string => WORDS[below(WORDS.length)] ?? "";
  const prose = (words: number): string => Array.from({ length: words }, word).join(" ");
  const line = (): string =>
    `  const ${word()}${below(9999)} = ${word()}(${word()}, ${below(99)});\n`;
  return { below, word, prose, code: (lines) => Array.from({ length: lines }, line) };
}

/** A reply with one call, and its result. */
export function toolTurn(
  timestamp: number,
  text: string,
  name: string,
  input: JsonObject,
  output: string,
): Message[] {
  const id = `call${timestamp}`;
  const content: AssistantMessage["content"] = [
    { type: "text", text },
    { type: "toolCall", id, name, arguments: input },
  ];
  const author = { api: "replay", provider: READER.provider, model: READER.id };
  return [
    { role: "assistant", content, ...author, usage: NO_USAGE, stopReason: "toolUse", timestamp },
    {
      role: "toolResult",
      toolCallId: id,
      toolName: name,
      content: [{ type: "text", text: output }],
      isError: false,
      timestamp,
    },
  ];
}

export function generateRecording(seed: number, requests: number): Recording {
  const random = seededRandom(seed);
  const { below, word, prose, code } = writer(random);
  const files = Array.from({ length: 10 + requests / 20 }, (_, at) => ({
    path: `src/${word()}${at}.ts`,
    lines: code(30 + below(300)),
  }));
  const messages: Message[] = [];

  function turn(name: string, input: JsonObject, output: string): void {
    messages.push(...toolTurn(messages.length, prose(5 + below(40)), name, input, output));
  }

  let file = files[0];
  for (let at = 0; at < requests; at++) {
    if (at % 12 === 0)
      messages.push({ role: "user", content: prose(6 + below(30)), timestamp: messages.length });
    const choice = random();
    if (at === 0 || choice < 0.12 || !file) {
      file = files[below(files.length)];
      turn("read", { path: file?.path ?? "" }, file?.lines.join("") ?? "");
    } else if (choice < 0.55) {
      const added = code(1 + below(6));
      const oldText = file.lines.splice(below(file.lines.length - 3), 3, ...added).join("");
      turn("edit", { path: file.path, edits: [{ oldText, newText: added.join("") }] }, "Done.");
    } else turn("bash", { command: `npm test -- ${word()}` }, code(below(30)).join(""));
  }
  return { name: `generated-${seed}`, cwd: "/project", messages, kindOf: () => "user" };
}
