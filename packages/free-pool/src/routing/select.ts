// Picks a member for the next attempt, fits the request to it, and saves the reservation.
import { type FitResult, messageOf } from "@pi-thrift/core";
import { reserve, type Ticket } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import type { Connection } from "../connections.ts";
import type { Member } from "../settings.ts";
import { cursorOf, setCursor } from "../state/ledger-notes.ts";
import { type AvailabilityDeps, availabilityOf, type Candidate } from "./availability.ts";
import type { RoutingDeps } from "./deps.ts";
import { orderedFor } from "./order.ts";
import { hasPaidFallback } from "./paying.ts";
import type { Requirements, RoutingRequest } from "./requirements.ts";
import {
  choose,
  type MemberChoice,
  type Obstacle,
  type Skipped,
  soonestUntried,
} from "./schedule.ts";

/** A member's attempts at one response. */
interface Tries {
  /** Whether it may have another. */
  again: boolean;
  /** Whether it said how long to wait. */
  stated: boolean;
  cause: string;
  /** Whether it refused the request's form or size, which no wait changes. */
  misfit: boolean;
  tooLarge: boolean;
}

export interface RequestState extends RoutingRequest, AvailabilityDeps {
  needs: Requirements;
  fits: NonNullable<AvailabilityDeps["fits"]>;
  tries: Map<string, Tries>;
}

export type MemberSelection =
  | Exclude<MemberChoice<Candidate>, { kind: "send" }>
  | (MemberChoice<Candidate> & { kind: "send"; ticket: Ticket });

function chooseFor(state: RequestState, ledger: Ledger, now: number): MemberChoice<Candidate> {
  const { needs, shaping } = state;
  const availability = (member: Member): Candidate | Obstacle => {
    const found = availabilityOf(member, state, ledger, now);
    const tries = state.tries.get(member.model);
    if (!tries || tries.again || found.kind === "skip") return found;
    const { cause, misfit, tooLarge } = tries;
    const compactable = tooLarge && !shaping && needs.keptTokens < needs.roughTokens;
    if (misfit) return { kind: "skip", cause, tooLarge, compactable };
    return { untilMs: now, cause, ...found, kind: "wait", tried: true };
  };
  return choose(orderedFor(state, ledger, now), cursorOf(ledger, state.name), availability);
}

/** A free member that is ready comes before any paid one, even after the wait has run out. */
function plan(state: RequestState, ledger: Ledger, now: number): MemberChoice<Candidate> {
  const free = chooseFor({ ...state, paying: false }, ledger, now);
  return state.paying && hasPaidFallback(free) ? chooseFor(state, ledger, now) : free;
}

/** The first member that was passed over for want of an answer that the user can be asked for. */
function toAskAbout(skipped: Skipped[], { lookup, billing }: RoutingDeps): Connection | undefined {
  return skipped
    .flatMap(
      (each) => (each.kind === "skip" && each.billing === "unanswered" && lookup(each.model)) || [],
    )
    .find(({ model }) => billing?.isOpen(model.provider));
}

/** The member that is next: to be sent to, or to be waited for as long as the request's size asks. */
function nextCandidate(state: RequestState, ledger: Ledger, now: number): Candidate | undefined {
  const choice = plan(state, ledger, now);
  if (choice.kind !== "wait") return choice.kind === "send" ? choice.candidate : undefined;
  const next = soonestUntried(choice.skipped);
  const member = state.pool.members.find(({ model }) => model === next?.model);
  const needs = { ...state.needs, roughTokens: 0, mostOutputTokens: 0 };
  const ifTiny = member && availabilityOf(member, { ...state, needs }, ledger, now);
  return ifTiny?.kind === "ready" ? ifTiny : undefined;
}

/** Shaping is asked outside the ledger's lock: it may take a while, or call a pool itself. */
async function fitChosen(state: RequestState, deps: RoutingDeps): Promise<void> {
  const { shaping, messages, sessionId, fits } = state;
  while (shaping) {
    const candidate = nextCandidate(state, deps.ledger.read(), deps.now());
    if (!candidate || candidate.fitted) return;
    const { connection, room, demand } = candidate;
    const ceilingTokens = room.inputTokens;
    const result = await shaping
      .fit({ model: connection.model, messages, ceilingTokens, sessionId })
      .catch((error): FitResult => ({ kind: "too-large", reason: messageOf(error) }));
    fits.set(demand.model, { ceilingTokens, result });
  }
}

/** Undefined if the response is cancelled first. */
export async function selectMember(
  state: RequestState,
  deps: RoutingDeps,
): Promise<MemberSelection | undefined> {
  for (;;) {
    await fitChosen(state, deps);
    if (deps.cancelled()) return undefined;
    let question: Connection | undefined;
    const selection = await deps.ledger.update((ledger, now): MemberSelection | undefined => {
      const choice = plan(state, ledger, now);
      question = toAskAbout(choice.skipped, deps);
      if (question) return undefined;
      // Another process took the place of the member that the request was fitted to.
      if (choice.kind === "send" && state.shaping && !choice.candidate.fitted) return undefined;
      if ("cursor" in choice && choice.cursor) setCursor(ledger, state.name, choice.cursor);
      if (choice.kind !== "send") return choice;
      const { demand, connection } = choice.candidate;
      return { ...choice, ticket: reserve(ledger, demand, connection.free?.allowances ?? [], now) };
    });
    if (selection) return selection;
    if (question) await deps.billing?.ask(question);
  }
}
