// A request to a pool, and what it asks of whoever answers it.
import { getCurrentTools, type Message } from "@mariozechner/pi-ai";
import type { PoolRequest } from "@pi-thrift/core";
import { roughMessageTokens } from "@pi-thrift/quota/size/estimate";
import type { OutputNeed } from "@pi-thrift/quota/size/room";
import type { Consent } from "../consent/rules.ts";
import type { Pool } from "../settings.ts";

/** With less room than this, a reply is too often cut off to be worth a request. */
const LEAST_OUTPUT_TOKENS = 1024;

export interface Requirements extends OutputNeed {
  /** Rough, and corrected for each member by what it has counted before. */
  roughTokens: number;
  /** The part that no compaction can remove: the prompt, the tools and what is being answered. */
  keptTokens: number;
  tools: boolean;
  /** Where the latest image is: in the turn being answered, or before it. */
  images: "current" | "earlier" | undefined;
}

export interface RoutingRequest extends Pick<PoolRequest, "unattended" | "role" | "avoid"> {
  /** The pool's name. */
  name: string;
  pool: Pool;
  messages: Message[];
  sessionId?: string;
  consent: Consent;
  maxTokens?: number;
  /** Whether Pi will ask again if the reply is cut off. */
  retried: boolean;
  /** The `max_tokens` that cut off the last reply to this request. */
  cutOffAt?: number;
}

/** The least that a request of the conversation needs. */
export const SMALLEST_REQUEST: Requirements = {
  roughTokens: 0,
  keptTokens: 0,
  tools: false,
  images: undefined,
  leastOutputTokens: LEAST_OUTPUT_TOKENS,
  mostOutputTokens: Number.POSITIVE_INFINITY,
  sparing: true,
};

function hasImage({ content }: Message): boolean {
  return typeof content !== "string" && content.some(({ type }) => type === "image");
}

export function requirementsOf(request: RoutingRequest): Requirements {
  const { messages, maxTokens, retried, cutOffAt } = request;
  const mostOutputTokens = maxTokens || Number.POSITIVE_INFINITY;
  const lastImage = messages.findLastIndex(hasImage);
  const lastReply = messages.findLastIndex(
    (message) => message.role === "assistant" && message.stopReason === "stop",
  );
  const lastTurn = messages.findLastIndex(({ role }) => role === "assistant");
  let [roughTokens, keptTokens] = [0, 0];
  for (const [at, message] of messages.entries()) {
    const tokens = roughMessageTokens(message);
    roughTokens += tokens;
    if (at > lastTurn || message.role === "system") keptTokens += tokens;
  }
  return {
    roughTokens,
    keptTokens,
    tools: getCurrentTools(messages).length > 0,
    images: lastImage < 0 ? undefined : lastImage > lastReply ? "current" : "earlier",
    leastOutputTokens: Math.min(mostOutputTokens, cutOffAt ? 2 * cutOffAt : LEAST_OUTPUT_TOKENS),
    mostOutputTokens,
    sparing: retried && !cutOffAt,
  };
}
