// Puts each real refusal in DATA_FOLDER/refusals.jsonl to the planner, the judge and the builder of
// a build in the real Pi, outside a pool and in one, and checks what the build does.
import {
  REQUESTS,
  type Reaction,
  type Role,
  refusedBuild,
} from "@pi-thrift/e2e/build-engine/refusals";
import type { Answer } from "@pi-thrift/simulator";
import { type RealRefusal, realRefusals } from "../real-refusals.ts";

const ROLES = Object.keys(REQUESTS) as Role[];
const HOUR_MS = 3_600_000;

/** Waits are shown in two units. */
function lasts({ waitMs = 0 }: Reaction, leastMs: number, mostMs: number): boolean {
  return waitMs >= Math.max(1000, leastMs * 0.98) && waitMs <= mostMs;
}

function isRight(row: RealRefusal, pooled: boolean, reaction: Reaction): boolean {
  const { requests, waitMs } = reaction;
  const statedMs = row.expect.retryAfterMs ?? 0;
  const once = requests.length === 1;
  const repeats = requests.length - new Set(requests).size;
  const gaveUp = waitMs === undefined && requests.length > 0;
  switch (row.expect.kind) {
    case "rate-limit":
    case "overloaded":
      return once && lasts(reaction, statedMs, HOUR_MS);
    case "daily-quota":
      // The day may end at any moment, but not as soon as a short hint says.
      return once && lasts(reaction, statedMs + 1000, 25 * HOUR_MS);
    case "model-glitch":
      // A pool rests the member, so as to ask another.
      return (pooled || requests.length > 1) && lasts(reaction, 0, HOUR_MS);
    case "too-large":
    case "context-overflow":
      return gaveUp && repeats === 0;
    case "bad-request":
      // A pool answers a complaint about the history by mending it and asking once more.
      return gaveUp && requests.length <= (pooled ? 2 : 1);
    default:
      return gaveUp && once;
  }
}

function waitsToSkip(row: RealRefusal, pooled: boolean): number {
  // A pool waits for the minute's tokens before it sends the smaller request.
  return pooled && row.expect.kind === "too-large" ? 5 : 0;
}

/** A reset that is given as a moment keeps its distance from the clock. */
function at({ status, headers, body, now: then }: RealRefusal, now: number): Answer {
  const shift = then ? now - Date.parse(then) : 0;
  return { status, headers, body: body.replace(/\b\d{13}\b/, (ms) => `${Number(ms) + shift}`) };
}

async function wrongIn(rows: RealRefusal[], pooled: boolean): Promise<string[]> {
  await using build = await refusedBuild(pooled);
  const wrong: string[] = [];
  for (const role of ROLES) {
    for (const row of rows) {
      const reaction = await build.react(role, (now) => at(row, now), waitsToSkip(row, pooled));
      if (isRight(row, pooled, reaction)) continue;
      const { requests, waitMs } = reaction;
      const end = waitMs === undefined ? "gave up" : `waited ${waitMs} ms`;
      const where = `${role}${pooled ? " in a pool" : ""}`;
      wrong.push(
        `${row.id} (${row.expect.kind}), ${where}: asked ${requests.length} times, ${end}`,
      );
    }
  }
  return wrong;
}

const rows = realRefusals(process.argv[2]);
const wrong = (await Promise.all([wrongIn(rows, false), wrongIn(rows, true)])).flat();
const cases = rows.length * ROLES.length * 2;
for (const line of wrong) console.log(line);
console.log(`A build does the right thing in ${cases - wrong.length} of ${cases} cases.`);
process.exitCode = cases > 0 && wrong.length === 0 ? 0 : 1;
