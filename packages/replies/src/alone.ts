// A lost reply where there is no other member to go to: one more try, with advice, and then a stop.
import type { AssistantMessage, Message } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core";
import { errorFor, PI_CUES } from "@pi-thrift/extension-kit/pi/errors";
import { LOSSES, type Loss } from "./judge/losses.ts";

interface Ending {
  /** What the user can do, for an error that stops the turn. */
  hint?: string;
  /** The turn has been aborted, so there is no second try. */
  aborted?: boolean;
}

export interface LostReplies {
  /** How the last try at this same request was lost, if it was. */
  lastLoss(history: Message[]): Loss | undefined;
  /** The error that takes the reply's place. Pi retries it only if advice may help. */
  fail(reply: AssistantMessage, loss: Loss, history: Message[], ending?: Ending): AssistantMessage;
}

function keyOf(history: Message[]): number | undefined {
  return history.findLast(({ role }) => role === "user" || role === "toolResult")?.timestamp;
}

export function trackLostReplies(): LostReplies {
  // Several sessions may use one model side by side.
  const losses = new Map<number | undefined, Loss>();
  const lastLoss = (history: Message[]): Loss | undefined => losses.get(keyOf(history));
  return {
    lastLoss,
    fail(reply, loss, history, { hint = "", aborted } = {}) {
      const { fact, advice } = LOSSES[loss];
      const retries = !aborted && advice !== undefined && lastLoss(history) === undefined;
      if (retries) losses.set(keyOf(history), loss);
      const name = modelName({ provider: reply.provider, id: reply.model });
      const wordings = [name, "The model"].map((who) =>
        `${who} ${fact}. ${retries ? PI_CUES.retry : hint}`.trim(),
      );
      const content = reply.content.filter(({ type }) => type !== "toolCall");
      return errorFor({ ...reply, content }, wordings, retries ? "retry" : "stop");
    },
  };
}
