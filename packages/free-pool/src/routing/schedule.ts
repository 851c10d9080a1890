// Whose turn it is. The same function drives requests, previews and benchmarks.

import { type Member, type Pool, rulesFor } from "../settings.ts";
import type { Cursor } from "../state/ledger-notes.ts";

export type Obstacle =
  /** `tried`: it has had its attempts at this response, so waiting for it is of no use here. */
  | { kind: "wait"; untilMs: number; cause: string; tried?: boolean }
  | {
      kind: "skip";
      cause: string;
      tooLarge?: boolean;
      /** Whether compacting the history would make it fit. */
      tooLong?: boolean;
      /** Set when only its cost stands in the way. */
      billing?: "unanswered" | "allowed";
    };

export interface Ready {
  kind: "ready";
}

export type Passed = Obstacle & { model: string };

export type Choice<Offer extends Ready = Ready> = { passed: Passed[] } & (
  | { kind: "send"; member: Member; offer: Offer; cursor: Cursor | undefined }
  | { kind: "wait" }
  | { kind: "none" }
  | { kind: "paused"; cursor: Cursor }
);

export function takesTurns({ schedule, members }: Pool): boolean {
  if (schedule !== "auto") return schedule === "round-robin";
  return members.length > 0 && members.every(({ model }) => rulesFor(model).rotates);
}

function stuck(passed: Passed[]): { kind: "wait" | "none"; passed: Passed[] } {
  return { kind: passed.some(({ kind }) => kind === "wait") ? "wait" : "none", passed };
}

function byPriority<Offer extends Ready>(
  members: Member[],
  standing: (member: Member) => Offer | Obstacle,
): Choice<Offer> {
  const passed: Passed[] = [];
  for (const member of members) {
    const offer = standing(member);
    if (offer.kind === "ready") return { kind: "send", member, offer, cursor: undefined, passed };
    passed.push({ ...offer, model: member.model });
  }
  return stuck(passed);
}

function byTurns<Offer extends Ready>(
  { members, cycles }: Pool,
  saved: Cursor | undefined,
  standing: (member: Member) => Offer | Obstacle,
): Choice<Offer> {
  const found = members.findIndex(({ model }) => model === saved?.member);
  const spent = found < 0 ? 0 : (saved?.spent ?? 0);
  // A weight that was lowered in the middle of a visit ends that visit.
  const over = spent >= (members[found]?.weight ?? 1);
  const start = Math.max(0, found) + (over ? 1 : 0);
  /** `step` counts visits from the beginning of the saved pass. */
  const cursorAt = (step: number, used: number): Cursor => ({
    member: members[step % members.length]?.model ?? "",
    spent: used,
    passes:
      (saved?.passes ?? 0) + (cycles === "continuous" ? 0 : Math.floor(step / members.length)),
  });
  const allowed = (step: number): boolean =>
    cycles === "continuous" || cursorAt(step, 0).passes < cycles;
  if (!allowed(start))
    return { kind: "paused", cursor: cursorAt(start, over ? 0 : spent), passed: [] };

  const from = start % members.length;
  const lap = byPriority([...members.slice(from), ...members.slice(0, from)], standing);
  const reachable = lap.passed.filter((_, at) => allowed(start + at));
  const paused = {
    kind: "paused",
    cursor: cursorAt(members.length, 0),
    passed: reachable,
  } as const;
  if (lap.kind !== "send") {
    // With nobody ready no visit is made, so a wait uses up no passes.
    return lap.kind === "wait" && stuck(reachable).kind === "none" ? paused : stuck(reachable);
  }
  const step = start + lap.passed.length;
  if (!allowed(step)) return paused;
  const used = (step === found ? spent : 0) + 1;
  return {
    ...lap,
    cursor: used < lap.member.weight ? cursorAt(step, used) : cursorAt(step + 1, 0),
  };
}

/**
 * Picks the member for the next request, or says why there is none. A `cursor` in the result is
 * the one to save. `standing` is asked about as few members as possible.
 */
export function choose<Offer extends Ready>(
  pool: Pool,
  cursor: Cursor | undefined,
  standing: (member: Member) => Offer | Obstacle,
): Choice<Offer> {
  return takesTurns(pool) ? byTurns(pool, cursor, standing) : byPriority(pool.members, standing);
}

/** The member that will be ready first. */
export function soonest(passed: Passed[]): (Passed & { kind: "wait" }) | undefined {
  const waits = passed.filter((each) => each.kind === "wait");
  return waits.sort((a, b) => a.untilMs - b.untilMs)[0];
}
