// Whether one member can take a request now, later or not at all.
import type { Message } from "@mariozechner/pi-ai";
import type { FitResult, Shaping } from "@pi-thrift/core";
import { formatCount, plainLine } from "@pi-thrift/extension-kit";
import { type Demand, holdOn } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { lowest } from "@pi-thrift/quota/size/budget";
import { tokenRatio } from "@pi-thrift/quota/size/calibration";
import { outputFor, type Room, roomOf } from "@pi-thrift/quota/size/room";
import { type Connection, type Lookup, thinkingChoices } from "../connections.ts";
import { describePrice } from "../consent/prices.ts";
import { billingOf, type Consent, trainingBlock } from "../consent/rules.ts";
import type { Member } from "../settings.ts";
import { learnedQuirks } from "../state/ledger-notes.ts";
import { type Quirk, quirksOf } from "./quirks.ts";
import { type Requirements, SMALLEST_REQUEST } from "./requirements.ts";
import type { Obstacle, Ready } from "./schedule.ts";

export interface Candidate extends Ready {
  connection: Connection;
  /** Whether the user has allowed it to charge. */
  paid: boolean;
  demand: Demand;
  room: Room;
  quirks: Set<Quirk>;
  /** The history as context shaping fitted it, once it has. */
  fitted: Message[] | undefined;
}

export interface AvailabilityDeps {
  /** Unset where there is no request: the question is then about the smallest one. */
  needs?: Requirements;
  lookup: Lookup;
  consent: Consent;
  /** Whether the wait for the free members has run out. */
  paying?: boolean;
  shaping?: Shaping;
  /** By member: what shaping made of the request, and for which ceiling. */
  fits?: Map<string, { ceilingTokens: number; result: FitResult }>;
}

function unfitFor(
  { thinking }: Member,
  connection: Connection,
  quirks: Set<Quirk>,
  { needs, shaping }: { needs: Requirements; shaping?: Shaping },
): string | undefined {
  const { model, free, signedIn } = connection;
  if (!signedIn) return "no key, run /login";
  if (needs.tools && (free?.tools === false || quirks.has("no-tools"))) return "cannot call tools";
  // With shaping on, history is fitted to the member, and Pi puts a note in place of an old image.
  const needsEyes = needs.images === "current" || (needs.images === "earlier" && !shaping);
  if (needsEyes && (!model.input.includes("image") || quirks.has("no-images"))) {
    return "cannot read images";
  }
  if (!thinkingChoices(connection).includes(thinking)) return `has no thinking mode "${thinking}"`;
  return undefined;
}

export function availabilityOf(
  member: Member,
  conditions: AvailabilityDeps,
  ledger: Ledger,
  now: number,
): Candidate | Obstacle {
  const { needs = SMALLEST_REQUEST, lookup, consent, paying, shaping, fits } = conditions;
  const connection = lookup(member.model);
  if (!connection) return { kind: "skip", cause: "no longer listed" };
  const quirks = quirksOf(connection.model, [...learnedQuirks(ledger, member.model, now).keys()]);
  const unfit =
    trainingBlock(connection, consent) ?? unfitFor(member, connection, quirks, { needs, shaping });
  if (unfit) return { kind: "skip", cause: unfit };
  const budget = shaping?.budget(connection.model);
  const room = roomOf(ledger, connection.model, needs, budget);
  if (room.outputTokens < needs.leastOutputTokens) {
    return { kind: "skip", cause: `writes only ${formatCount(room.outputTokens)} tokens a reply` };
  }

  const last = fits?.get(member.model);
  const fit = last && last.ceilingTokens <= room.inputTokens ? last.result : undefined;
  if (fit?.kind === "too-large")
    return { kind: "skip", cause: plainLine(fit.reason, 200), tooLarge: true };
  const ratio = tokenRatio(ledger, member.model, "rough");
  let inputTokens = fit?.inputTokens ?? Math.ceil(needs.roughTokens * ratio);
  // Until it is fitted, a request is taken to be as large as it may be.
  if (shaping && !fit) inputTokens = lowest(inputTokens, budget, room.inputTokens);
  if (inputTokens > room.inputTokens) {
    const cause = `has room for only ${formatCount(room.inputTokens)} tokens`;
    const compactable = !shaping && needs.keptTokens * ratio < room.inputTokens;
    return { kind: "skip", cause, tooLarge: true, compactable };
  }

  const billing = billingOf(connection, consent);
  const paid = billing === "allowed";
  if (billing === "unanswered" || (paid && !paying)) {
    const price = describePrice(connection.model);
    const cause = paid
      ? `paid (${price}), so tried only when the wait for the others has run out`
      : `can be billed (${price}), and "billing" has no answer for it`;
    return { kind: "skip", cause, billing };
  }

  const outputTokens = outputFor(room, inputTokens, needs);
  const { countsOutput } = room;
  const hasImages = needs.images !== undefined && connection.model.input.includes("image");
  const demand = { model: member.model, inputTokens, outputTokens, countsOutput, hasImages };
  const hold = holdOn(ledger, demand, now);
  if (hold) return { kind: "wait", ...hold };
  return { kind: "ready", connection, paid, demand, room, quirks, fitted: fit?.messages };
}
