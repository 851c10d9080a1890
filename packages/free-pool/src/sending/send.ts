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
import { adviceFor, withAdvice } from "@pi-thrift/replies/advice";
import { handOver } from "@pi-thrift/replies/history/handoff";
import { createMender, type MendedEvent } from "@pi-thrift/replies/stream/mend-stream";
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

type Ending = Extract<MendedEvent, { type: "done" | "error" | "lost" }>;

function refusalIn(ending: Ending | undefined, watcher: ResponseWatcher): Refusal | undefined {
  if (!ending) return { kind: "silence" };
  if (ending.type === "done") return undefined;
  if (ending.type === "error")
    return readRefusal(watcher.answer(ending.error.errorMessage), Date.now());
  // A service may give its reason for an empty reply in the same stream.
  const answer = ending.loss === "empty-reply" ? watcher.answer(undefined) : undefined;
  return answer?.body ? readRefusal(answer, Date.now()) : { kind: ending.loss };
}

export async function send(outgoing: OutgoingRequest, deps: SendDeps): Promise<Attempt> {
  const { ctx, signal, stallMs = DEFAULT_STALL_SECONDS * 1000, emit } = deps;
  const watcher = watchResponse(withinOrigin(deps.options.fetch ?? fetch));
  const model = modelFor(outgoing);
  const advised = withAdvice(outgoing.messages, adviceFor(outgoing.history));
  const history = handOver(advised, outgoing.candidate.quirks);
  const hidden = deps.policy.secrets.mask && !isLocalModel(model);
  // The catalog masks whatever goes to its own models.
  const masks = hidden && !outgoing.candidate.connection.free;
  const masked = masks ? await maskRequest(ctx, history) : undefined;
  const messages = masked?.messages ?? history;
  const reasoning = levelFor(outgoing, deps.options.reasoning);
  const mender = createMender({
    history: outgoing.history,
    sent: messages,
    errorBody: () => watcher.answer(undefined).body,
  });
  const onProviderStreamEvent = mender.observe(deps.options.onProviderStreamEvent);
  const events = watchForStall(
    { model, limitMs: stallMs, reasoning, signal, fetch: watcher.fetch },
    (watched) =>
      ctx.modelRegistry.streamSimple(
        model,
        { messages },
        optionsFor(
          outgoing,
          { ...deps.options, ...watched, reasoning, onProviderStreamEvent },
          watcher,
        ),
      ),
  );
  const held: AssistantMessageEvent[] = [];
  let begun = false;
  let message: AssistantMessage | undefined;
  let ending: Ending | undefined;
  // The stall watcher sees the reply first, since text that mending holds back is still progress.
  for await (const event of mender.mend(events)) {
    if (event.type === "stalled") break;
    if (event.type === "done" || event.type === "error" || event.type === "lost") {
      ending = event;
      message = event.type === "error" ? event.error : event.message;
      break;
    }
    message = event.partial;
    held.push(event);
    begun ||= isOutput(event);
    if (begun) for (const each of held.splice(0)) emit(each);
  }
  if (ending?.type === "done") {
    // The catalog could restore secrets only in the calls that needed no mending.
    const unrestored = ending.mended && hidden && !masked;
    const masker = unrestored ? await maskRequest(ctx, []) : masked;
    message = masker?.restore(ending.message) ?? ending.message;
  }

  const { headers, atMs } = watcher.head();
  const read = { readings: readLimits(headers, atMs), readAtMs: atMs };
  if (signal.aborted) return { message, begun, outcome: read };
  const refusal = refusalIn(ending, watcher);
  if (refusal || !message) {
    const readings = refusal?.readings ?? read.readings;
    return { message, begun, outcome: { ...read, readings, refusal } };
  }
  for (const each of held) emit(each);
  const counted = inputTokensOf(message.usage);
  // A count that no window could hold would block the member for no reason.
  const sane = counted > 0 && counted <= 2 * outgoing.candidate.connection.model.contextWindow;
  const outcome = { ...read, answered: true, inputTokens: sane ? counted : undefined };
  return { message, begun: true, mended: ending?.type === "done" && ending.mended, outcome };
}
