// The quota ledger as it is stored: counts and times, and never a prompt, a body or a credential.
import * as v from "valibot";
import { REFUSAL_KINDS } from "../refusals/kinds.ts";

export const Positive = v.pipe(v.number(), v.gtValue(0));

const limit = {
  unit: v.picklist(["requests", "tokens"]),
  windowMs: Positive,
  limit: Positive,
  source: v.picklist(["documented", "learned"]),
  confirmedAtMs: v.number(),
};

const Meter = v.variant("refills", [
  v.object({ ...limit, refills: v.literal(true), fullAtMs: v.number() }),
  v.object({
    ...limit,
    refills: v.literal(false),
    /** Each is when it stops counting, and how much it is; soonest first. */
    uses: v.array(v.tuple([v.number(), v.number()])),
    resetAtMs: v.optional(v.number()),
  }),
]);
export type Meter = v.InferOutput<typeof Meter>;

const Cooldown = v.object({
  kind: v.picklist(REFUSAL_KINDS),
  status: v.optional(v.number()),
  atMs: v.number(),
  untilMs: v.number(),
  source: v.picklist(["stated", "documented", "guess"]),
  repeats: v.number(),
});
export type Cooldown = v.InferOutput<typeof Cooldown>;

const Ceiling = v.optional(v.object({ tokens: v.number(), untilMs: v.number() }));

const Ceilings = v.object({ input: Ceiling, output: Ceiling, total: Ceiling });
export const SIDES = ["input", "output", "total"] as const;

const Ratios = v.optional(v.array(Positive));

const Account = v.object({
  touchedAtMs: v.number(),
  meters: v.array(Meter),
  /** The last minute's requests, to fill a meter that is learned later. */
  sends: v.array(
    v.object({
      id: v.number(),
      atMs: v.number(),
      tokens: v.number(),
      doneAtMs: v.optional(v.number()),
    }),
  ),
  /** Kept after it ends, until a success, so that a repeat is known as one. */
  cooldown: v.optional(Cooldown),
  ceilings: Ceilings,
  /** Ceilings that the service did not state. Those that it did hold again when these expire. */
  guesses: v.optional(Ceilings),
  /** Set once it has answered, and so has shown whatever limits it advertises. */
  hasAnswered: v.optional(v.boolean()),
  /** Set once `max_tokens` is seen to count against the token limit. */
  countsOutput: v.optional(v.boolean()),
  /** The service's count of tokens over each of ours, for the latest requests. */
  ratios: v.optional(v.object({ rough: Ratios, o200k: Ratios })),
  /** The pool's own notes on the model, which expire with the account. */
  pool: v.optional(v.unknown()),
});
export type Account = v.InferOutput<typeof Account>;

export const Ledger = v.object({
  /** The latest time seen, to notice a clock that is set back. */
  clockMs: v.number(),
  lastId: v.number(),
  /** By "provider/id", and by "provider/*" for what binds all of a provider's models. */
  accounts: v.record(v.string(), Account),
  /** The pool's own state, kept here so that it is saved with a reservation. */
  pool: v.optional(v.unknown()),
});
export type Ledger = v.InferOutput<typeof Ledger>;

export function emptyLedger(): Ledger {
  return { clockMs: 0, lastId: 0, accounts: {} };
}
