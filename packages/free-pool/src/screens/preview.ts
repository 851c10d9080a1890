// The coming visits, by the scheduler that requests use. Nothing is sent or saved.
import { plural } from "@pi-thrift/extension-kit";
import { availabilityOf } from "../routing/availability.ts";
import { describeObstacle } from "../routing/describe.ts";
import { wouldPay } from "../routing/paying.ts";
import { choose, isRoundRobin, type Obstacle, type Ready } from "../routing/schedule.ts";
import { isOn, type Member, type Pool } from "../settings.ts";
import { cursorOf, type PoolCursor } from "../state/ledger-notes.ts";
import { adviceLines } from "./costs.ts";
import { describeRules } from "./describe.ts";
import type { Draft } from "./draft.ts";
import { muted, type PageLine, type ScreenDeps, show, warning } from "./page.ts";

const LEAST_VISITS = 12;

type Availability = (member: Member) => Ready | Obstacle;

function skipLine(model: string, obstacle: Obstacle, now: number): PageLine {
  return muted(`   ${model}: skipped, ${describeObstacle(obstacle, now)}`);
}

function byPriority({ members }: Pool, availability: Availability, now: number): PageLine[] {
  let ready = 0;
  return members.map((member) => {
    const found = availability(member);
    if (found.kind !== "ready") return skipLine(member.model, found, now);
    const role = ready++ === 0 ? "every request, while it is ready" : "if those above are not";
    return `${ready}. ${member.model}: ${role}`;
  });
}

function byRoundRobin(
  pool: Pool,
  saved: PoolCursor | undefined,
  availability: Availability,
  now: number,
): PageLine[] {
  const lines: PageLine[] = [];
  let cursor = saved;
  for (let visit = 1; lines.length < Math.max(LEAST_VISITS, pool.members.length); visit++) {
    let choice = choose(pool, cursor, availability);
    lines.push(...choice.skipped.map((each) => skipLine(each.model, each, now)));
    if (choice.kind === "paused") return [...lines, "Then a pause: the passes are used up."];
    if (choice.kind !== "send") return [...lines, "No member is ready."];
    const { model } = choice.member;
    let requests = 1;
    for (; choice.kind === "send" && choice.cursor?.spent; requests++) {
      choice = choose(pool, choice.cursor, availability);
    }
    cursor = "cursor" in choice ? choice.cursor : undefined;
    lines.push(`${visit}. ${model}: ${plural(requests, "request")}`);
  }
  return [...lines, "…"];
}

export function showPreview(
  { runtime, ctx, consent, name }: ScreenDeps,
  { pool: saved, restart }: Draft,
): Promise<void> {
  const { pool } = runtime.roster.membership(saved);
  const [ledger, now] = [runtime.ledger.read(), Date.now()];
  const lookup = runtime.lookup(ctx);
  const cursor = restart ? undefined : cursorOf(ledger, name);
  const availability =
    (paying: boolean): Availability =>
    (member) =>
      availabilityOf(member, { lookup, consent, paying }, ledger, now);
  const paying = wouldPay(pool, choose(pool, cursor, availability(false)), now);
  const visits = isRoundRobin(pool)
    ? byRoundRobin(pool, cursor, availability(paying), now)
    : byPriority(pool, availability(paying), now);
  const off = isOn(pool) ? "" : " The pool is off.";
  const caveat = muted(`As the members stand now, for a small request.${off}`);
  const lines =
    pool.members.length > 0
      ? [...describeRules(pool, cursor), "", ...visits, "", caveat]
      : ["The pool has no members."];
  if (paying) lines.push(warning("No free member is ready in time, so these visits are paid."));
  lines.push(...adviceLines(pool, lookup, consent));
  return show(ctx, `Coming visits of pool ${name}`, lines);
}
