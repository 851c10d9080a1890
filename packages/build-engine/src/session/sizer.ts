// Shares a session's budget between its brief and its work.
import type { AgentSession } from "@mariozechner/pi-coding-agent";
import { find, isPool } from "@pi-thrift/core";
import { cautiousTokens, roughTokens } from "@pi-thrift/quota/size/estimate";
import type { ModelDeps } from "../models/deps.ts";
import { type Failure, smallerBudget } from "../models/failure.ts";
import { budgetOf } from "../models/roles.ts";
import { cutToFit, type Message, recentOf, sizeOf } from "./fit.ts";

const MIN_BUDGET = 4_000;
const MIN_BRIEF_TOKENS = 800;
/** Shaping counts tokens, and finds fewer than the cautious estimate does. */
const COUNTED_ROOM = 1.2;

/** Starts Pi again after a failure. The model never sees it. */
export const GO_ON = { customType: "build-engine.go-on", content: "Go on.", display: false };

export interface Sizer {
  /** As the conversation starts with it. */
  brief: string;
  /** Shaping would clip a brief that is over the budget, and a plan from half a request is wrong. */
  wouldBeClipped(): boolean;
  apply(messages: Message[]): Message[];
  /** False if the request cannot be made any smaller. Shaping learns from a refusal by itself. */
  shrink(failure: Failure): boolean;
}

export function createSizer(
  deps: ModelDeps,
  session: AgentSession,
  [firstShare, leastShare]: [number, number],
  write: (tokens: number) => string,
): Sizer {
  let ceiling = Number.POSITIVE_INFINITY;
  let history: Message[] = [];
  const briefs = new Map<number, string>();
  const budget = (): number =>
    Math.min(ceiling, session.model ? budgetOf(deps, session.model) : MIN_BUDGET);

  function isShaped(): boolean {
    const shaping = find(deps.pi.events, "shaping", session.sessionId);
    const { model } = session;
    return !!shaping && !!model && (isPool(model) || shaping.budget(model) !== undefined);
  }

  function room(count = cautiousTokens): number {
    const tools = session.agent.state.tools.map((it) => [it.name, it.description, it.parameters]);
    return budget() - count(session.systemPrompt + JSON.stringify(tools));
  }

  function briefOf(share: number): string {
    const tokens = Math.max(MIN_BRIEF_TOKENS, Math.floor(room() * share));
    const text = briefs.get(tokens) ?? write(tokens);
    briefs.set(tokens, text);
    return text;
  }

  const brief = briefOf(firstShare);
  const opening = budget();

  function apply(given: Message[]): Message[] {
    history = given;
    const messages = given.filter((message) =>
      message.role === "assistant"
        ? !["error", "aborted"].includes(message.stopReason) && message.content.length > 0
        : message.role !== "custom" || message.customType !== GO_ON.customType,
    );
    const first = budget() < opening ? briefOf(firstShare) : brief;
    const needed = cautiousTokens(first) + sizeOf(...recentOf(messages));
    const text = needed > room() * (isShaped() ? COUNTED_ROOM : 1) ? briefOf(leastShare) : first;
    const at = messages.findIndex(({ role }) => role === "user");
    const replaced: Message = { role: "user", content: [{ type: "text", text }], timestamp: 0 };
    const briefed = text === brief ? messages : messages.with(at, replaced);
    return isShaped() ? briefed : cutToFit(briefed, room());
  }

  return {
    brief,
    wouldBeClipped: () => isShaped() && roughTokens(briefOf(leastShare)) > room(roughTokens),
    apply,
    shrink(failure) {
      const refused = sizeOf(...apply(history));
      while (budget() > MIN_BUDGET) {
        ceiling = Math.max(MIN_BUDGET, smallerBudget(budget(), failure));
        if (isShaped() || sizeOf(...apply(history)) < refused) return true;
      }
      return false;
    },
  };
}
