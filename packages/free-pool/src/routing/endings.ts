// The errors that a response can end in. Each is worded for what Pi should do next.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { PoolEnding } from "@pi-thrift/core";
import { formatCount, plainLine, plainText } from "@pi-thrift/extension-kit";
import { errorFor, PI_CUES, type PiReaction, whatPiDoes } from "@pi-thrift/extension-kit/pi/errors";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import { describeObstacle, formatWhen } from "./describe.ts";
import { type Skipped, soonest } from "./schedule.ts";

const MAX_LISTED = 8;

export interface RoutingFailure {
  kind: PoolEnding;
  /** For the report. */
  summary: string;
  /** The error, and then ways to say it that hold fewer names from outside. */
  wordings: string[];
  /** What Pi should do about it. Unset, the member's own words decide. */
  next?: PiReaction;
  model?: string;
  message?: AssistantMessage;
  cutOffAt?: number;
  /** For an outage, when this request could be sent. */
  readyAtMs?: number;
  tooLarge?: boolean;
}

interface NoMember {
  kind: "wait" | "none" | "paused";
  skipped: Skipped[];
  /** How to answer for the members that can be billed. */
  advice?: string;
}

function listed({ skipped, advice }: NoMember, now: number): string {
  const lines = skipped
    .slice(0, MAX_LISTED)
    .map((each) => `${each.model}: ${describeObstacle(each, now)}`);
  if (skipped.length > MAX_LISTED) lines.push(`and ${skipped.length - MAX_LISTED} more`);
  const list = lines.map((line) => `\n- ${plainLine(line)}`).join("");
  return advice ? `${list}\n${plainText(advice)}` : list;
}

export function ranOut(name: string, stuck: NoMember, now: number): RoutingFailure {
  const { kind, skipped } = stuck;
  const named = [`pool "${name}"`, `/free-pool ${name}`] as const;
  const word = (sentence: (pool: string, edit: string) => string, details = ""): string[] => [
    sentence(...named) + details,
    `${sentence(...named)} See /free-pool status.`,
    sentence("the pool", "/free-pool"),
  ];
  if (kind === "paused") {
    const wordings = word(
      (pool, edit) =>
        `The passes of ${pool} are used up. To begin again, run ${edit} and choose "Restart passes", or make its cycles continuous.`,
    );
    return { kind: "paused", summary: "its passes are used up", wordings, next: "stop" };
  }
  if (kind === "wait") {
    const { untilMs: readyAtMs = now, guessed } = soonest(skipped) ?? {};
    const back = `${guessed ? "later (the next try is " : ""}${formatWhen(readyAtMs, now)}${guessed ? ")" : ""}`;
    const wordings = word(
      (pool, edit) =>
        `No member of ${pool} is ready, and the wait ran out. Send your message again ${back}, or add members with ${edit}.`,
      listed(stuck, now),
    );
    return { kind: "outage", summary: "the wait ran out", wordings, next: "stop", readyAtMs };
  }
  const compactable = skipped.some((each) => each.kind === "skip" && each.compactable);
  const wordings = word(
    (pool, edit) =>
      compactable
        ? `No member of ${pool} can serve this request: it ${PI_CUES.compact} of each one that could. Run /compact, turn on context shaping, or add a larger model with ${edit}.`
        : `No member of ${pool} can serve this request. Add one that can with ${edit} or choose another model with /model. Context shaping can fit a large request to a small member.`,
    listed(stuck, now),
  );
  // Pi hides the error while it compacts, and for good if that fails.
  const advice = compactable
    ? ` unless it is compacted. Turn on context shaping, or add a larger model`
    : "";
  return {
    kind: "unservable",
    summary: `no member can serve this request${advice}`,
    wordings,
    next: compactable ? "compact" : "stop",
    tooLarge: skipped.some((each) => each.kind === "skip" && each.tooLarge),
  };
}

/** The outage as it is put to a caller that does its own waiting. */
export function notReady(name: string, stuck: NoMember, now: number): RoutingFailure {
  const ending = ranOut(name, stuck, now);
  const first = soonest(stuck.skipped)?.guessed ? "The next try is" : "The first is back";
  const back = `${first} ${formatWhen(ending.readyAtMs ?? now, now)}.`;
  const wordings = [
    `No member of pool "${name}" is ready. ${back}${listed(stuck, now)}`,
    `No member of the pool is ready. ${back}`,
  ];
  return { ...ending, summary: "no member is ready", wordings };
}

export function rejected(
  model: string,
  refusal: Refusal,
  message?: AssistantMessage,
): RoutingFailure {
  if (refusal.vague) {
    const fact = `refused the request (${refusal.status ?? 400}) and gave no reason`;
    const advice = "Try /compact or /new, or another model with /model.";
    const wordings = [model, "A member of the pool"].map((who) => `${who} ${fact}. ${advice}`);
    const summary = `${model} ${fact}${refusal.message ? `: ${refusal.message}` : ""}`;
    return { kind: "invalid", summary, wordings, next: "stop", model, message };
  }
  const said = plainLine(message?.errorMessage ?? refusal.message ?? CAUSES[refusal.kind], 2000);
  const invalid = refusal.kind === "bad-request";
  const why = invalid ? "the request is invalid" : 'failover is "limits-only"';
  const ending: RoutingFailure = {
    kind: "invalid",
    summary: `no other member was tried, since ${why}`,
    wordings: [`${model}: ${said}`],
    model,
    message,
  };
  if (!invalid || !message || whatPiDoes(asError(ending, message)) !== "retry") return ending;
  // A gateway's preamble or a field named "timeout" would make Pi retry, and so try other members.
  const own = refusal.message?.replace(/^provider returned error\W*/i, "") || said;
  const wordings = [
    `${model} found the request invalid: ${own}`,
    "A member found the request invalid. Its words are in the pool's report.",
  ];
  return { ...ending, summary: `${ending.summary}: ${own}`, wordings, next: "stop" };
}

function again(summary: string, reason: string, model: string): RoutingFailure {
  const wordings = [model, "A member of the pool"].map(
    (who) => `${who} ${reason}. ${PI_CUES.retry}`,
  );
  return { kind: "interrupted", summary, wordings, next: "retry", model };
}

export function interrupted(
  model: string,
  refusal: Refusal,
  message?: AssistantMessage,
): RoutingFailure {
  const reason = `failed after it had begun to answer (${CAUSES[refusal.kind]})`;
  const summary = "the reply was broken off; the next try goes elsewhere";
  return { ...again(summary, reason, model), message };
}

export function cutOff(model: string, cutOffAt: number, message: AssistantMessage): RoutingFailure {
  const reason = `needed more than the ${formatCount(cutOffAt)} tokens that the pool had set aside for its reply`;
  const summary = `${model} ${reason}; the next try gets more`;
  return { ...again(summary, reason, model), message, cutOffAt };
}

export function broken(problem: string): RoutingFailure {
  const wordings = [
    `The pool has stopped. ${problem}`,
    "The pool has stopped. Run /free-pool status to see why.",
  ];
  return { kind: "broken", summary: `stopped. ${problem}`, wordings, next: "stop" };
}

export function asError(
  { wordings, next }: RoutingFailure,
  base: AssistantMessage,
): AssistantMessage {
  return errorFor(base, wordings, next);
}
