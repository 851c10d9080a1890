// Whose turn it is. The same function drives requests, previews and benchmarks.
import { type Member, type Pool, rulesFor } from "../settings.ts";
import type { PoolCursor } from "../state/ledger-notes.ts";

export type Obstacle =
  /** `tried`: it has had its attempts at this response, so waiting for it is of no use here. */
  | { kind: "wait"; untilMs: number; cause: string; guessed?: boolean; tried?: boolean }
  | {
      kind: "skip";
      cause: string;
      tooLarge?: boolean;
      /** Whether compacting the history would make it fit. */
      compactable?: boolean;
      /** Set when only its cost stands in the way. */
      billing?: "unanswered" | "allowed";
    };

export interface Ready {
  kind: "ready";
}

export type Skipped = Obstacle & { model: string };

export type MemberChoice<Candidate extends Ready = Ready> = { skipped: Skipped[] } & (
  | { kind: "send"; member: Member; candidate: Candidate; cursor: PoolCursor | undefined }
  | { kind: "wait" }
  | { kind: "none" }
  | { kind: "paused"; cursor: PoolCursor }
);

export function isRoundRobin({ schedule, members, services }: Pool): boolean {
  if (schedule !== "auto" || services.length > 0) return schedule === "round-robin";
  return members.length > 0 && members.every(({ model }) => rulesFor(model).rotates);
}

function stuck(skipped: Skipped[]): { kind: "wait" | "none"; skipped: Skipped[] } {
  return { kind: skipped.some(({ kind }) => kind === "wait") ? "wait" : "none", skipped };
}

function byPriority<Candidate extends Ready>(
  members: Member[],
  availability: (member: Member) => Candidate | Obstacle,
): MemberChoice<Candidate> {
  const skipped: Skipped[] = [];
  for (const member of members) {
    const candidate = availability(member);
    if (candidate.kind === "ready")
      return { kind: "send", member, candidate, cursor: undefined, skipped };
    skipped.push({ ...candidate, model: member.model });
  }
  return stuck(skipped);
}

function byRoundRobin<Candidate extends Ready>(
  { members, cycles }: Pool,
  saved: PoolCursor | undefined,
  availability: (member: Member) => Candidate | Obstacle,
): MemberChoice<Candidate> {
  const found = members.findIndex(({ model }) => model === saved?.member);
  const spent = found < 0 ? 0 : (saved?.spent ?? 0);
  // A weight that was lowered in the middle of a visit ends that visit.
  const over = spent >= (members[found]?.weight ?? 1);
  const start = Math.max(0, found) + (over ? 1 : 0);
  /** `step` counts visits from the beginning of the saved pass. */
  const cursorAt = (step: number, used: number): PoolCursor => ({
    member: members[step % members.length]?.model ?? "",
    spent: used,
    passes:
      (saved?.passes ?? 0) + (cycles === "continuous" ? 0 : Math.floor(step / members.length)),
  });
  const allowed = (step: number): boolean =>
    cycles === "continuous" || cursorAt(step, 0).passes < cycles;
  if (!allowed(start))
    return { kind: "paused", cursor: cursorAt(start, over ? 0 : spent), skipped: [] };

  const from = start % members.length;
  const lap = byPriority([...members.slice(from), ...members.slice(0, from)], availability);
  const reachable = lap.skipped.filter((_, at) => allowed(start + at));
  const paused = {
    kind: "paused",
    cursor: cursorAt(members.length, 0),
    skipped: reachable,
  } as const;
  if (lap.kind !== "send") {
    // With nobody ready no visit is made, so a wait uses up no passes.
    return lap.kind === "wait" && stuck(reachable).kind === "none" ? paused : stuck(reachable);
  }
  const step = start + lap.skipped.length;
  if (!allowed(step)) return paused;
  const used = (step === found ? spent : 0) + 1;
  return {
    ...lap,
    cursor: used < lap.member.weight ? cursorAt(step, used) : cursorAt(step + 1, 0),
  };
}

/**
 * Picks the member for the next request, or says why there is none. A `cursor` in the result is
 * the one to save. `availability` is asked about as few members as possible.
 */
export function choose<Candidate extends Ready>(
  pool: Pool,
  cursor: PoolCursor | undefined,
  availability: (member: Member) => Candidate | Obstacle,
): MemberChoice<Candidate> {
  return isRoundRobin(pool)
    ? byRoundRobin(pool, cursor, availability)
    : byPriority(pool.members, availability);
}

/** The member that will be ready first. */
export function soonest(skipped: Skipped[]): (Skipped & { kind: "wait" }) | undefined {
  const waits = skipped.filter((each) => each.kind === "wait");
  return waits.sort((a, b) => a.untilMs - b.untilMs)[0];
}

export function soonestUntried(skipped: Skipped[]): ReturnType<typeof soonest> {
  return soonest(skipped.filter((each) => each.kind === "wait" && !each.tried));
}
