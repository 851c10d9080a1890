// Mends the replies of any model in a session of our own, through Pi's hooks.
import type { Message, Tool } from "@mariozechner/pi-ai";
import {
  convertToLlm,
  type ExtensionAPI,
  type ExtensionContext,
} from "@mariozechner/pi-coding-agent";
import { find, isPool, modelName } from "@pi-thrift/core";
import { adviceFor, withAdvice } from "../advice.ts";
import { trackLostReplies } from "../alone.ts";
import { collectRawCalls } from "../calls/raw-calls.ts";
import { helpWithEdits } from "../edits/hook.ts";
import type { Loss } from "../judge/losses.ts";
import { mendReply } from "../mend.ts";
import { watchForEndless } from "../stream/endless.ts";
import { recoverCalls } from "../stream/recover.ts";

/** `host` is the event bus of the session that has the catalog, if that is another. */
export function mendReplies(pi: ExtensionAPI, host = pi.events): void {
  const lost = trackLostReplies();
  let history: Message[] = [];
  let raw = collectRawCalls();
  let endless = watchForEndless();
  let stoppedFor: Loss | undefined;

  /** A pool and the catalog mend their own. */
  const isOurs = ({ model }: ExtensionContext): boolean =>
    model !== undefined && !isPool(model) && !find(host, "freeModels")?.get(modelName(model));
  const activeTools = (): Tool[] => {
    const active = pi.getActiveTools();
    return pi.getAllTools().filter(({ name }) => active.includes(name));
  };

  pi.on("context", ({ messages }, ctx) => {
    if (!isOurs(ctx)) return undefined;
    history = convertToLlm(messages);
    [raw, endless, stoppedFor] = [collectRawCalls(), watchForEndless(), undefined];
    const advice = adviceFor(history, lost.lastLoss(history), pi.getActiveTools());
    return advice ? { messages: withAdvice(messages, advice) } : undefined;
  });
  pi.on("provider_stream_event", ({ data }, ctx) => {
    if (isOurs(ctx)) raw.sawChunk(data);
  });
  pi.on("message_update", ({ assistantMessageEvent: event }, ctx) => {
    if (stoppedFor || !isOurs(ctx)) return;
    raw.sawEvent(event);
    stoppedFor = endless(event);
    if (stoppedFor) ctx.abort();
  });
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role !== "assistant" || !isOurs(ctx)) return undefined;
    if (stoppedFor)
      return {
        message: lost.fail({ ...message, content: [] }, stoppedFor, history, { aborted: true }),
      };
    // Shaping may have sent less than this history, so the service's count proves nothing.
    const shaped = ctx.model && find(pi.events, "shaping")?.budget(ctx.model);
    const request = { tools: activeTools(), history, sent: shaped ? undefined : history };
    const verdict =
      message.stopReason === "error"
        ? recoverCalls(message, message.errorMessage ?? "", request, raw.list())
        : mendReply(message, request, raw.list());
    if (verdict?.loss) return { message: lost.fail(verdict.message, verdict.loss, history) };
    return verdict?.mended ? { message: verdict.message } : undefined;
  });
  helpWithEdits(pi, () => true);
}
