// The coming visits, by the scheduler that requests use. Nothing is sent or saved.
import { plural } from "@pi-thrift/extension-kit/format";
import { SMALLEST_NEED } from "../routing/need.ts";
import { wouldPay } from "../routing/paying.ts";
import { choose, type Obstacle, type Ready, takesTurns } from "../routing/schedule.ts";
import { standingOf } from "../routing/standing.ts";
import { isOn, type Member, type Pool } from "../settings.ts";
import { type Cursor, cursorOf } from "../state/ledger-notes.ts";
import { describeObstacle } from "../words.ts";
import { describeRules } from "./describe.ts";
import type { Draft } from "./draft.ts";
import { type Line, type Scene, show } from "./scene.ts";
import { adviceLines } from "./terms.ts";

const LEAST_VISITS = 12;

type Standing = (member: Member) => Ready | Obstacle;

function skipLine(model: string, obstacle: Obstacle, now: number): Line {
  return { text: `   ${model}: skipped, ${describeObstacle(obstacle, now)}`, color: "muted" };
}

function byPriority({ members }: Pool, standing: Standing, now: number): Line[] {
  let ready = 0;
  return members.map((member) => {
    const found = standing(member);
    if (found.kind !== "ready") return skipLine(member.model, found, now);
    const role = ready++ === 0 ? "every request, while it is ready" : "if those above are not";
    return `${ready}. ${member.model}: ${role}`;
  });
}

function byTurns(pool: Pool, saved: Cursor | undefined, standing: Standing, now: number): Line[] {
  const lines: Line[] = [];
  let cursor = saved;
  for (let visit = 1; lines.length < Math.max(LEAST_VISITS, pool.members.length); visit++) {
    let choice = choose(pool, cursor, standing);
    lines.push(...choice.passed.map((each) => skipLine(each.model, each, now)));
    if (choice.kind === "paused") return [...lines, "Then a pause: the passes are used up."];
    if (choice.kind !== "send") return [...lines, "No member is ready."];
    const { model } = choice.member;
    let requests = 1;
    for (; choice.kind === "send" && choice.cursor?.spent; requests++) {
      choice = choose(pool, choice.cursor, standing);
    }
    cursor = "cursor" in choice ? choice.cursor : undefined;
    lines.push(`${visit}. ${model}: ${plural(requests, "request")}`);
  }
  return [...lines, "…"];
}

function previewLines(
  pool: Pool,
  cursor: Cursor | undefined,
  standing: Standing,
  now: number,
): Line[] {
  if (pool.members.length === 0) return ["The pool has no members."];
  const visits = takesTurns(pool)
    ? byTurns(pool, cursor, standing, now)
    : byPriority(pool, standing, now);
  const off = isOn(pool) ? "" : " The pool is off.";
  const caveat = `As the members stand now, for a small request.${off}`;
  return [...describeRules(pool, cursor), "", ...visits, "", { text: caveat, color: "muted" }];
}

export function showPreview(
  { runtime, ctx, consent, name }: Scene,
  { pool, restart }: Draft,
): Promise<void> {
  const [ledger, now] = [runtime.ledger.read(), Date.now()];
  const lookup = runtime.lookup(ctx);
  const cursor = restart ? undefined : cursorOf(ledger, name);
  const standing =
    (paying: boolean): Standing =>
    (member) =>
      standingOf(member, { need: SMALLEST_NEED, lookup, consent, paying }, ledger, now);
  const paying = wouldPay(pool, choose(pool, cursor, standing(false)), now);
  const lines = previewLines(pool, cursor, standing(paying), now);
  if (paying)
    lines.push({
      text: "No free member is ready in time, so these visits are paid.",
      color: "warning",
    });
  lines.push(...adviceLines(pool, lookup, consent));
  return show(ctx, `Coming visits of pool ${name}`, lines);
}
