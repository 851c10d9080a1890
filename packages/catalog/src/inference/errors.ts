// The errors that decide whether Pi tries again. A model's name could mislead it, so it may be left out.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { formatDuration, formatMoment } from "@pi-thrift/extension-kit/format";
import { errorFor, type PiReaction } from "@pi-thrift/extension-kit/pi/errors";

const LONGEST_WAIT_MS = 120_000;

function about(name: string, rest: string, wanted: PiReaction): string | undefined {
  const wordings = [`${name} ${rest}`, `The model ${rest}`];
  return errorFor({ role: "assistant" } as AssistantMessage, wordings, wanted).errorMessage;
}

/** Undefined for a wait that is worth making. */
export function tooLongToWait(name: string, untilMs: number, now: number): string | undefined {
  if (untilMs - now <= LONGEST_WAIT_MS) return undefined;
  const rest = `has no free requests left until ${formatMoment(untilMs, now)}. Choose another model with /free-catalog.`;
  return about(name, rest, "stop");
}

export function stalled(name: string, silentMs: number): string | undefined {
  const rest = `timed out: it sent no output for ${formatDuration(silentMs)}. A pool would go on to another model: see /free-pool.`;
  return about(name, rest, "retry");
}
