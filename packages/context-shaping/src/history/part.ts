// A message, with what it costs to send worked out once.
import { crc32 } from "node:zlib";
import { contentText, getSystemMessageText, type Message } from "@mariozechner/pi-ai";
import { convertToLlm } from "@mariozechner/pi-coding-agent";

/** What a message is to the reader. Pi sends all but the first three in the user's role. */
export type PartKind =
  "prompt" | "replies" | "results" | "user" | "shell" | "extension" | "summary" | "log" | "files";

export interface Part {
  message: Message;
  kind: PartKind;
  /** All that is sent as text, but for thinking: tool calls and declarations too. */
  text: string;
  thinking: string;
  images: number;
  bytes: number;
  /** The message as the session has it, if this is that with its terminal codes removed. */
  uncleaned?: Message;
  /** Filled in by the first sizer that counts it. */
  counted: { text?: number; thinking?: number };
}

export function partOf(message: Message, kind: PartKind): Part {
  const texts: string[] = [];
  let thinking = "";
  let images = 0;
  if (message.role === "system") {
    texts.push(getSystemMessageText(message));
    for (const { name, description, parameters } of message.toolsAdded ?? []) {
      texts.push(JSON.stringify({ type: "function", function: { name, description, parameters } }));
    }
  } else if (typeof message.content === "string") texts.push(message.content);
  else {
    // Old session files and untyped tools leave content out.
    for (const block of message.content ?? []) {
      if (block.type === "text") texts.push(block.text);
      else if (block.type === "thinking") thinking += block.thinking;
      else if (block.type === "image") images++;
      else texts.push(block.name + JSON.stringify(block.arguments));
    }
  }
  const text = texts.join("\n");
  const bytes = Buffer.byteLength(text) + Buffer.byteLength(thinking);
  return { message, kind, text, thinking, images, bytes, counted: {} };
}

/** A message of our own, in the user's role. */
export function notePart(text: string, kind: PartKind): Part {
  return partOf({ role: "user", content: [{ type: "text", text }], timestamp: 0 }, kind);
}

/** The same message, saying only `text`. */
export function withText({ message, kind }: Part, text: string): Part {
  return partOf({ ...message, content: [{ type: "text", text }] }, kind);
}

/** Works something out once for each part. */
export function perPart<Value>(work: (part: Part) => Value): (part: Part) => Value {
  const known = new WeakMap<Part, Value>();
  return (part) => {
    if (!known.has(part)) known.set(part, work(part));
    return known.get(part) as Value;
  };
}

/** A short name made from the content, so that it holds across branches, resumes and models. */
export const idOf = perPart(({ message, text, images }): string =>
  crc32(images > 0 ? JSON.stringify(message.content) : text).toString(36),
);

/** Tells apart the messages of one conversation without reading them whole. */
export function fingerprintOf(message: Message): string {
  return `${message.role}:${message.timestamp}:${contentText(message.content ?? []).length}`;
}

export type AgentMessages = Parameters<typeof convertToLlm>[0];

const KIND_BY_ROLE: Record<string, PartKind> = {
  bashExecution: "shell",
  custom: "extension",
  branchSummary: "extension",
  compactionSummary: "summary",
};

/**
 * Gives the kind of each of these messages once Pi has converted it. Only before that can `!command`
 * output, extension messages and summaries be told from what the user typed.
 */
export function kindsIn(messages: AgentMessages): (converted: Message) => PartKind {
  const kinds = new Map<string, PartKind>();
  for (const message of messages) {
    const kind = KIND_BY_ROLE[message.role];
    if (kind)
      for (const converted of convertToLlm([message])) kinds.set(fingerprintOf(converted), kind);
  }
  return (converted) => kinds.get(fingerprintOf(converted)) ?? "user";
}
