// Makes a history that several models wrote acceptable to the next. Pi's adapters drop another
// model's thinking and signatures and answer orphaned calls; this covers what they leave.
import { hash } from "node:crypto";
import type { AssistantMessage, Message, ToolResultMessage } from "@mariozechner/pi-ai";

const MISTRAL_ID = /^[a-zA-Z0-9]{9}$/;

export function hasSubstance({ content }: AssistantMessage): boolean {
  return content.some(
    (block) => block.type === "toolCall" || (block.type === "text" && /\S/.test(block.text)),
  );
}

/** Pi leaves the others out too, but only after the order of roles has been settled here. */
function isSent(message: Message): boolean {
  if (message.role !== "assistant") return true;
  return (
    message.stopReason !== "error" && message.stopReason !== "aborted" && hasSubstance(message)
  );
}

/** Ids collide when each model counts from call_0. New ones depend on nothing later, for caches. */
function withValidIds(messages: Message[], mistral: boolean): Message[] {
  const taken = new Set<string>();
  let open = new Map<string, string[]>();
  const rename = (id: string): string => {
    const valid = !taken.has(id) && (mistral ? MISTRAL_ID.test(id) : id !== "");
    const next = valid ? id : hash("sha1", `${taken.size} ${id}`).slice(0, 9);
    taken.add(next);
    open.set(id, [...(open.get(id) ?? []), next]);
    return next;
  };
  return messages.flatMap((message): Message[] => {
    if (message.role === "toolResult") {
      const toolCallId = open.get(message.toolCallId)?.shift();
      // No service takes a result whose call is not in the history.
      if (toolCallId === undefined) return [];
      return [toolCallId === message.toolCallId ? message : { ...message, toolCallId }];
    }
    if (message.role !== "assistant") return [message];
    open = new Map();
    const content = message.content.map((block) =>
      block.type === "toolCall" ? { ...block, id: rename(block.id) } : block,
    );
    return [{ ...message, content }];
  });
}

/** Tells parallel calls as a series: each call, then its result. */
function oneCallAtATime(messages: Message[]): Message[] {
  const results = new Map<string, ToolResultMessage>();
  for (const each of messages) if (each.role === "toolResult") results.set(each.toolCallId, each);
  return messages.flatMap((message): Message[] => {
    if (message.role === "toolResult") return [];
    if (message.role !== "assistant") return [message];
    const calls = message.content.filter((block) => block.type === "toolCall");
    if (calls.length === 0) return [message];
    const words = message.content.filter((block) => block.type !== "toolCall");
    return calls.flatMap((call, at) => {
      const turn = { ...message, content: at === 0 ? [...words, call] : [call] };
      return [turn, results.get(call.id)].filter((each) => each !== undefined);
    });
  });
}

function withTurnAfterTools(messages: Message[]): Message[] {
  let calling: AssistantMessage | undefined;
  return messages.flatMap((message): Message[] => {
    if (message.role === "assistant") {
      calling = message.content.some(({ type }) => type === "toolCall") ? message : undefined;
    }
    if (message.role !== "user" || !calling) return [message];
    const content = [{ type: "text" as const, text: "I have the tool results." }];
    const bridge: Message = { ...calling, content, stopReason: "stop" };
    calling = undefined;
    return [bridge, message];
  });
}

function withoutThinking(message: Message): Message {
  if (message.role !== "assistant") return message;
  return { ...message, content: message.content.filter(({ type }) => type !== "thinking") };
}

/** Gemini and Mistral refuse a history that opens or closes with the model's turn. */
function betweenUserTurns(messages: Message[]): Message[] {
  const first = messages.findIndex(({ role }) => role !== "system");
  const opening = messages[first];
  const closing = messages.findLast(({ role }) => role !== "system");
  const nudge = ({ timestamp }: Message): Message => ({
    role: "user",
    content: "Continue.",
    timestamp,
  });
  if (opening?.role === "assistant") messages.splice(first, 0, nudge(opening));
  // After a call that has no result, Pi adds one.
  if (closing?.role === "assistant" && !closing.content.some(({ type }) => type === "toolCall")) {
    messages.push(nudge(closing));
  }
  return messages;
}

function withoutImages(message: Message): Message {
  if (message.role === "assistant" || message.role === "system") return message;
  if (typeof message.content === "string") return message;
  const note = { type: "text" as const, text: "(image omitted)" };
  return {
    ...message,
    content: message.content.map((block) => (block.type === "image" ? note : block)),
  };
}

/** Changes a copy: the conversation itself stays as it was written. */
export function handOver(history: Message[], quirks: ReadonlySet<string>): Message[] {
  const mistral = quirks.has("mistral-history");
  let messages = withValidIds(history.filter(isSent), mistral);
  if (quirks.has("no-reasoning")) messages = messages.map(withoutThinking);
  if (quirks.has("no-images")) messages = messages.map(withoutImages);
  if (quirks.has("single-calls")) messages = oneCallAtATime(messages);
  return betweenUserTurns(mistral ? withTurnAfterTools(messages) : messages);
}
