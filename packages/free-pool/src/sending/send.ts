// One attempt: calls a member, and holds its events back until it has really begun to answer.
import type {
  AssistantMessage,
  AssistantMessageEvent,
  SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { isLocalModel } from "@pi-thrift/core";
import type { Policy } from "@pi-thrift/extension-kit/policy";
import { readLimits } from "@pi-thrift/quota/refusals/headers";
import { type Refusal, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { type ResponseWatcher, watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import { inputTokensOf } from "@pi-thrift/quota/size/estimate";
import { DEFAULT_STALL_SECONDS, isOutput, watchForStall } from "@pi-thrift/quota/waits/stall";
import { handOver, hasSubstance } from "@pi-thrift/replies/history/handoff";
import { maskRequest } from "@pi-thrift/secrets/session";
import type { Attempt, OutgoingRequest } from "../routing/deps.ts";
import { levelFor, modelFor, optionsFor } from "./call.ts";
import { withinOrigin } from "./redirects.ts";

interface SendDeps {
  ctx: ExtensionContext;
  policy: Policy;
  options: SimpleStreamOptions;
  signal: AbortSignal;
  /** 0 for no limit, undefined for the default. */
  stallMs: number | undefined;
  /** Takes every event of an answer but the last. */
  emit(event: AssistantMessageEvent): void;
}

/** A reply that ran out of tokens while thinking is cut off, which is not the same as empty. */
function isEmpty(message: AssistantMessage, begun: boolean): boolean {
  const { stopReason } = message;
  return stopReason !== "deferred" && !(stopReason === "length" && begun) && !hasSubstance(message);
}

function refusalIn(
  message: AssistantMessage,
  begun: boolean,
  watcher: ResponseWatcher,
): Refusal | undefined {
  const failed = message.stopReason === "error" || message.stopReason === "aborted";
  if (!failed && !isEmpty(message, begun)) return undefined;
  const answer = watcher.answer(message.errorMessage);
  return answer.body || failed ? readRefusal(answer, Date.now()) : { kind: "empty-reply" };
}

export async function send(outgoing: OutgoingRequest, deps: SendDeps): Promise<Attempt> {
  const { ctx, signal, stallMs = DEFAULT_STALL_SECONDS * 1000, emit } = deps;
  const watcher = watchResponse(withinOrigin(deps.options.fetch ?? fetch));
  const model = modelFor(outgoing);
  const history = handOver(outgoing.messages, outgoing.candidate.quirks);
  // The catalog masks whatever goes to its own models.
  const masks =
    deps.policy.secrets.mask && !outgoing.candidate.connection.free && !isLocalModel(model);
  const masked = masks ? await maskRequest(ctx, history) : undefined;
  const messages = masked?.messages ?? history;
  const reasoning = levelFor(outgoing, deps.options.reasoning);
  const events = watchForStall(
    { model, limitMs: stallMs, reasoning, signal, fetch: watcher.fetch },
    (watched) =>
      ctx.modelRegistry.streamSimple(
        model,
        { messages },
        optionsFor(outgoing, { ...deps.options, ...watched, reasoning }, watcher),
      ),
  );
  const held: AssistantMessageEvent[] = [];
  let begun = false;
  let message: AssistantMessage | undefined;
  let ended = false;
  for await (const event of events) {
    if (event.type === "stalled") break;
    ended = event.type === "done" || event.type === "error";
    if (event.type === "done") message = masked?.restore(event.message) ?? event.message;
    else if (event.type === "error") message = event.error;
    else {
      message = event.partial;
      held.push(event);
      begun ||= isOutput(event);
      if (begun) for (const each of held.splice(0)) emit(each);
    }
    if (ended) break;
  }

  const { headers, atMs } = watcher.head();
  const read = { readings: readLimits(headers, atMs), readAtMs: atMs };
  if (signal.aborted) return { message, begun, outcome: read };
  const refusal =
    message && ended ? refusalIn(message, begun, watcher) : { kind: "silence" as const };
  if (refusal || !message) {
    const readings = refusal?.readings ?? read.readings;
    return { message, begun, outcome: { ...read, readings, refusal } };
  }
  for (const each of held) emit(each);
  const counted = inputTokensOf(message.usage);
  // A count that no window could hold would block the member for no reason.
  const sane = counted > 0 && counted <= 2 * outgoing.candidate.connection.model.contextWindow;
  const outcome = { ...read, answered: true, inputTokens: sane ? counted : undefined };
  return { message, begun: true, outcome };
}
