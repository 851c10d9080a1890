// Answers other extensions: when a pool or a model is next ready, and how much it takes.
import { modelRef, POOL_PROVIDER, type Readiness, type Shaping } from "@pi-thrift/core";
import { accountsOf } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { lowest } from "@pi-thrift/quota/size/budget";
import { roomOf } from "@pi-thrift/quota/size/room";
import type { Lookup } from "../connections.ts";
import { billingOf, type Consent, trainingBlock } from "../consent/rules.ts";
import { newMember, newPool, type Pool } from "../settings.ts";
import { cursorOf } from "../state/ledger-notes.ts";
import { availabilityOf } from "./availability.ts";
import { headroomOf } from "./headroom.ts";
import { wouldPay } from "./paying.ts";
import { SMALLEST_REQUEST } from "./requirements.ts";
import { choose, type MemberChoice, soonest } from "./schedule.ts";

interface ReadinessDeps {
  /** With all its members, if the question is about a pool that is on. */
  pool: Pool | undefined;
  ledger: Ledger;
  lookup: Lookup;
  shaping: Shaping | undefined;
  /** Undefined until it has been read, and while its file is broken. */
  consent: Consent | undefined;
}

/** Paid members count only where there is no other, or callers would size requests for them. */
function ceilingOf(deps: ReadinessDeps, { members }: Pool, consent: Consent): number | undefined {
  const { ledger, lookup, shaping } = deps;
  const usable = members
    .flatMap(({ model }) => lookup(model) ?? [])
    .filter((each) => !trainingBlock(each, consent) && billingOf(each, consent) !== "unanswered");
  const free = usable.filter((each) => billingOf(each, consent) !== "allowed");
  const ceilings = (free.length > 0 ? free : usable).map(({ model }) => {
    const budget = shaping?.budget(model);
    const { inputTokens } = roomOf(ledger, model, SMALLEST_REQUEST, budget);
    return lowest(inputTokens, budget);
  });
  const largest = Math.max(...ceilings);
  return Number.isFinite(largest) ? largest : undefined;
}

export function readinessOf(name: string, deps: ReadinessDeps, now: number): Readiness | undefined {
  const { ledger, lookup } = deps;
  const { provider, id } = modelRef(name);
  const isPool = provider === POOL_PROVIDER;
  if (isPool ? !deps.pool : accountsOf(ledger, name).length === 0) return undefined;
  const alone: Pool = { ...newPool(), schedule: "priority", members: [newMember(name)] };
  const pool = deps.pool ?? alone;
  // A model outside a pool is the caller's own choice.
  const chosen: Consent = { billing: { [provider]: "none" }, training: "ask", path: "" };
  const consent = isPool ? deps.consent : chosen;
  if (!consent) return undefined;
  const among = (paying: boolean): MemberChoice =>
    choose(pool, cursorOf(ledger, id), (member) =>
      availabilityOf(member, { lookup, consent, paying }, ledger, now),
    );
  const free = among(false);
  const choice = wouldPay(pool, free, now) ? among(true) : free;
  // Shaping asks about a model to work out its budget, so only a pool's answer may ask back.
  const ceilingTokens = ceilingOf(isPool ? deps : { ...deps, shaping: undefined }, pool, consent);
  const ready = pool.members.flatMap((member) => {
    const found = availabilityOf(member, { lookup, consent }, ledger, now);
    return found.kind === "ready" ? found.connection : [];
  });
  const room = { ceilingTokens, ...headroomOf(ledger, ready, now) };
  if (choice.kind === "none" || choice.kind === "paused") return { readyAtMs: undefined, ...room };
  const readyAtMs = choice.kind === "send" ? now : (soonest(choice.skipped)?.untilMs ?? now);
  return { readyAtMs, ...room };
}
