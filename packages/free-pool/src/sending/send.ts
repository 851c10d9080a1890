// One attempt: calls a member, and holds its events back until it has really begun to answer.
import type {
  AssistantMessage,
  AssistantMessageEvent,
  SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext, ModelRegistry } from "@mariozechner/pi-coding-agent";
import type { Policy } from "@pi-thrift/core/policy";
import { readLimits } from "@pi-thrift/core/quota/headers";
import { type Refusal, readRefusal } from "@pi-thrift/core/quota/refusal";
import type { Attempt, Dispatch } from "../routing/world.ts";
import { modelFor, optionsFor } from "./call.ts";
import { handOver } from "./handoff.ts";
import { createTap, type Tap } from "./tap.ts";

export interface Channel {
  ctx: ExtensionContext;
  pi: ExtensionAPI;
  policy: Policy;
  registry: ModelRegistry;
  options: SimpleStreamOptions;
  signal: AbortSignal;
  /** 0 for no limit, undefined for the default. */
  silenceMs: number | undefined;
  /** Takes every event of an answer but the last. */
  emit(event: AssistantMessageEvent): void;
}

function isOutput(event: AssistantMessageEvent): boolean {
  if (event.type === "text_delta" || event.type === "thinking_delta") return /\S/.test(event.delta);
  if (event.type === "text_end" || event.type === "thinking_end") return /\S/.test(event.content);
  return event.type.startsWith("toolcall_");
}

/** A reply that ran out of tokens while thinking is cut off, which is not the same as empty. */
function isEmpty({ content, stopReason }: AssistantMessage, begun: boolean): boolean {
  if (stopReason === "deferred" || (stopReason === "length" && begun)) return false;
  return !content.some(
    (block) => block.type === "toolCall" || (block.type === "text" && /\S/.test(block.text)),
  );
}

function refusalIn(message: AssistantMessage, begun: boolean, tap: Tap): Refusal | undefined {
  const failed = message.stopReason === "error" || message.stopReason === "aborted";
  if (!failed && !isEmpty(message, begun)) return undefined;
  const answer = tap.answer(message.errorMessage);
  return answer.body || failed ? readRefusal(answer, Date.now()) : { kind: "empty-reply" };
}

export async function send(dispatch: Dispatch, channel: Channel): Promise<Attempt> {
  const { registry, silenceMs = 0, emit } = channel;
  const tap = createTap(channel.options.fetch);
  const silence = silenceMs > 0 ? new AbortController() : undefined;
  const signal = silence ? AbortSignal.any([channel.signal, silence.signal]) : channel.signal;
  const timer = silence && setTimeout(() => silence.abort(), silenceMs);
  const messages = handOver(dispatch.messages, dispatch.offer.quirks);
  const options = optionsFor(dispatch, channel.options, tap, signal);
  const held: AssistantMessageEvent[] = [];
  let begun = false;

  async function relay(): Promise<AssistantMessage | undefined> {
    for await (const event of registry.streamSimple(modelFor(dispatch), { messages }, options)) {
      if (silence?.signal.aborted) break;
      if (event.type === "done") return event.message;
      if (event.type === "error") return event.error;
      held.push(event);
      // A model that keeps its thinking to itself has started, though it has nothing to show yet.
      if (event.type === "thinking_start") clearTimeout(timer);
      if (!begun && !isOutput(event)) continue;
      begun = true;
      clearTimeout(timer);
      for (const each of held.splice(0)) emit(each);
    }
    return undefined;
  }

  // A provider that ignores its signal must not hold up the next member.
  const silent = new Promise<undefined>((resolve) => {
    silence?.signal.addEventListener("abort", () => resolve(undefined));
  });
  const message = await Promise.race([relay(), silent]).finally(() => clearTimeout(timer));

  const { headers, atMs } = tap.head();
  const read = { readings: readLimits(headers, atMs), readAtMs: atMs };
  if (channel.signal.aborted) return { message, begun, outcome: read };
  const refusal = message ? refusalIn(message, begun, tap) : { kind: "silence" as const };
  if (refusal || !message) {
    return {
      message,
      begun,
      outcome: { ...read, readings: refusal?.readings ?? read.readings, refusal },
    };
  }
  for (const each of held) emit(each);
  const { input, cacheRead, cacheWrite } = message.usage;
  const counted = input + cacheRead + cacheWrite;
  // A count that no window could hold would block the member for no reason.
  const sane = counted > 0 && counted <= 2 * dispatch.offer.connection.model.contextWindow;
  const outcome = { ...read, answered: true, inputTokens: sane ? counted : undefined };
  return { message, begun: true, outcome };
}
