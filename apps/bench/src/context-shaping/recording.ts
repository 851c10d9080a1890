// Reads a Pi session file as a list of messages, in file order.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Message } from "@mariozechner/pi-ai";
import {
  convertToLlm,
  parseSessionEntries,
  sessionEntryToContextMessages,
} from "@mariozechner/pi-coding-agent";
import { kindsIn, type PartKind } from "@pi-thrift/context-shaping/history/part";

export interface Recording {
  name: string;
  cwd: string;
  messages: Message[];
  kindOf(message: Message): PartKind;
}

/** Every reply is put down to this model, so that its thinking counts as sent. */
export const READER = { provider: "replay", id: "model", contextWindow: 0, maxTokens: 4096 };

/** Leaves out broken lines, compactions, failed replies, results with no call and system prompts. */
export function readRecording(path: string): Recording {
  const entries = parseSessionEntries(new TextDecoder().decode(readFileSync(path)));
  const header = entries.find((entry) => entry?.type === "session");
  if (!header) throw new Error(`${path} is not a Pi session file.`);
  const recorded = entries.flatMap((entry) =>
    entry?.type === "message" || entry?.type === "custom_message"
      ? sessionEntryToContextMessages(entry)
      : [],
  );
  const calls = new Set<string>();
  const messages = convertToLlm(recorded).flatMap((message): Message[] => {
    if (message.role === "system") return [];
    if (message.role === "toolResult") return calls.has(message.toolCallId) ? [message] : [];
    if (message.role === "user") return [message];
    if (message.stopReason === "error" || message.stopReason === "aborted") return [];
    for (const block of message.content) if (block.type === "toolCall") calls.add(block.id);
    return [{ ...message, provider: READER.provider, model: READER.id }];
  });
  return { name: basename(path), cwd: header.cwd ?? "/", messages, kindOf: kindsIn(recorded) };
}

export function readRecordings(dataFolder: string): Recording[] {
  const folder = join(dataFolder, "recordings");
  const files = readdirSync(folder).filter((file) => file.endsWith(".jsonl"));
  return files.map((file) => readRecording(join(folder, file)));
}
