// The errors that decide whether Pi tries again. A model's name could mislead it, so it may be left out.
import {
  type Api,
  type AssistantMessage,
  fauxAssistantMessage,
  type Model,
} from "@mariozechner/pi-ai";
import { modelName, withPoolError } from "@pi-thrift/core";
import { formatMoment } from "@pi-thrift/extension-kit";
import { errorFor, type PiReaction } from "@pi-thrift/extension-kit/pi/errors";

/** Beyond this, a request ends with `spentError` rather than wait. */
export const LONGEST_WAIT_MS = 120_000;

export function errorAbout(
  model: Model<Api>,
  rest: string,
  wanted: PiReaction,
  partial?: AssistantMessage,
): AssistantMessage {
  const { api, provider, id } = model;
  const base = partial ?? { ...fauxAssistantMessage([]), api, provider, model: id };
  return errorFor(base, [`${modelName(model)} ${rest}`, `The model ${rest}`], wanted);
}

/** It is marked as a pool marks an outage, so that a build waits for `readyAtMs`. */
export function spentError(model: Model<Api>, readyAtMs: number): AssistantMessage {
  const rest = `has no free requests left until ${formatMoment(readyAtMs, Date.now())}. Choose another model with /free-catalog.`;
  return withPoolError(errorAbout(model, rest, "stop"), { ending: "outage", readyAtMs });
}
