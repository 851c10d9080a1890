// Picks a member for the next attempt, fits the request to it, and saves the reservation.

import type { Message } from "@mariozechner/pi-ai";
import type { FitResult } from "@pi-thrift/core/contracts";
import { messageOf } from "@pi-thrift/core/errors";
import { reserve, type Ticket } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import type { Connection } from "../connections.ts";
import type { Member, Pool } from "../settings.ts";
import { cursorOf, setCursor } from "../state/ledger-notes.ts";
import { hasReserve } from "./paying.ts";
import { type Choice, choose, type Obstacle, type Passed, soonest } from "./schedule.ts";
import { type Offer, type Situation, standingOf } from "./standing.ts";
import type { World } from "./world.ts";

/** A member's attempts at one response. */
interface Tries {
  /** Whether it may have another. */
  again: boolean;
  /** Whether it said how long to wait. */
  stated: boolean;
  cause: string;
  /** Whether it refused the request's form or size, which no wait changes. */
  misfit: boolean;
  tooLong: boolean;
}

export interface Response extends Situation {
  name: string;
  pool: Pool;
  messages: Message[];
  sessionId?: string;
  fits: NonNullable<Situation["fits"]>;
  tries: Map<string, Tries>;
}

export type Turn =
  Exclude<Choice<Offer>, { kind: "send" }> | (Choice<Offer> & { kind: "send"; ticket: Ticket });

function chooseFor(response: Response, ledger: Ledger, now: number): Choice<Offer> {
  const { need, shaping } = response;
  const standing = (member: Member): Offer | Obstacle => {
    const found = standingOf(member, response, ledger, now);
    const tries = response.tries.get(member.model);
    if (!tries || tries.again || found.kind === "skip") return found;
    const { cause, misfit, tooLong } = tries;
    if (misfit)
      return {
        kind: "skip",
        cause,
        tooLarge: tooLong,
        tooLong: tooLong && !shaping && need.keptTokens < need.roughTokens,
      };
    return { untilMs: now, cause, ...found, kind: "wait", tried: true };
  };
  return choose(response.pool, cursorOf(ledger, response.name), standing);
}

/** A free member that is ready comes before any paid one, even after the wait has run out. */
function plan(response: Response, ledger: Ledger, now: number): Choice<Offer> {
  const free = chooseFor({ ...response, paying: false }, ledger, now);
  return response.paying && hasReserve(free) ? chooseFor(response, ledger, now) : free;
}

/** The first member that was passed over for want of an answer that the user can be asked for. */
function toAskAbout(passed: Passed[], { lookup, billing }: World): Connection | undefined {
  return passed
    .flatMap(
      (each) => (each.kind === "skip" && each.billing === "unanswered" && lookup(each.model)) || [],
    )
    .find(({ model }) => billing?.isOpen(model.provider));
}

/** The member that is next: to be sent to, or to be waited for as long as the request's size asks. */
function nextOffer(response: Response, ledger: Ledger, now: number): Offer | undefined {
  const choice = plan(response, ledger, now);
  if (choice.kind !== "wait") return choice.kind === "send" ? choice.offer : undefined;
  const next = soonest(choice.passed.filter((each) => each.kind === "wait" && !each.tried));
  const member = response.pool.members.find(({ model }) => model === next?.model);
  const need = { ...response.need, roughTokens: 0, mostOutputTokens: 0 };
  const ifTiny = member && standingOf(member, { ...response, need }, ledger, now);
  return ifTiny?.kind === "ready" ? ifTiny : undefined;
}

/** Shaping is asked outside the ledger's lock: it may take a while, or call a pool itself. */
async function fitChosen(response: Response, world: World): Promise<void> {
  const { shaping, messages, sessionId, fits } = response;
  while (shaping) {
    const offer = nextOffer(response, world.ledger.read(), world.now());
    if (!offer || offer.fitted) return;
    const { connection, room, demand } = offer;
    const ceilingTokens = room.inputTokens;
    const result = await shaping
      .fit({ model: connection.model, messages, ceilingTokens, sessionId })
      .catch((error): FitResult => ({ kind: "too-large", reason: messageOf(error) }));
    fits.set(demand.model, { ceilingTokens, result });
  }
}

/** Undefined if the response is cancelled first. */
export async function takeTurn(response: Response, world: World): Promise<Turn | undefined> {
  for (;;) {
    await fitChosen(response, world);
    if (world.cancelled()) return undefined;
    let question: Connection | undefined;
    const turn = await world.ledger.update((ledger, now): Turn | undefined => {
      const choice = plan(response, ledger, now);
      question = toAskAbout(choice.passed, world);
      if (question) return undefined;
      // Another process took the place of the member that the request was fitted to.
      if (choice.kind === "send" && response.shaping && !choice.offer.fitted) return undefined;
      if ("cursor" in choice && choice.cursor) setCursor(ledger, response.name, choice.cursor);
      if (choice.kind !== "send") return choice;
      const { demand, connection } = choice.offer;
      return { ...choice, ticket: reserve(ledger, demand, connection.free?.allowances ?? [], now) };
    });
    if (turn) return turn;
    if (question) await world.billing?.ask(question);
  }
}
