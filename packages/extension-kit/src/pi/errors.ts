// Pi retries or compacts according to an error's words, so ours are worded for what it should do.
import {
  type AssistantMessage,
  isContextOverflow,
  isRetryableAssistantError,
} from "@mariozechner/pi-ai";

export type PiReaction = "stop" | "retry" | "compact";

/** Put in an error, these make Pi try again, or compact first. */
export const PI_CUES = {
  retry: "You can retry your request.",
  compact: "exceeds the context window",
};

export function whatPiDoes(reply: AssistantMessage): PiReaction {
  if (isContextOverflow(reply)) return "compact";
  return isRetryableAssistantError(reply) ? "retry" : "stop";
}

/** A model named "big-500" would make Pi retry, so the first wording that does not mislead it wins. */
export function errorFor(
  base: AssistantMessage,
  wordings: string[],
  wanted: PiReaction | undefined,
): AssistantMessage {
  const errors = wordings.map(
    (errorMessage): AssistantMessage => ({ ...base, stopReason: "error", errorMessage }),
  );
  return errors.find((error) => !wanted || whatPiDoes(error) === wanted) ?? errors[0] ?? base;
}
