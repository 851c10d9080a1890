// How soon a build goes on once its models are back.

import { until } from "@pi-thrift/e2e";
import { buildBox, intercept, UNATTENDED } from "@pi-thrift/e2e/build-engine/harness";
import { kindOf } from "@pi-thrift/e2e/build-engine/script";
import { formatDuration } from "@pi-thrift/extension-kit";
import type { Fault } from "@pi-thrift/simulator";
import { ms, type Row } from "../benchmark.ts";

const STATED_SECONDS = 5;
const UNANNOUNCED_TRIES = 16;
const FIVE_MINUTES_MS = 300_000;
const settings = {
  "free-pool.json": { pools: { auto: { enabled: true, members: ["sim-plain/a", "sim-plain/b"] } } },
};

/** Both members refuse with a Retry-After, once for each role. In real time. */
export async function afterDeadline(): Promise<Row> {
  await using box = await buildBox({}, { extensions: ["free-pool", "build-engine"], settings });
  const due = new Set<unknown>(["plan", "step", "grade-result"]);
  const delays: number[] = [];
  let backAtMs: number | undefined;
  intercept(box, (call) => {
    const now = Date.now();
    if (backAtMs !== undefined && now >= backAtMs) {
      delays.push(now - backAtMs);
      backAtMs = undefined;
    }
    if (due.delete(kindOf(call))) backAtMs = now + STATED_SECONDS * 1000;
    if (backAtMs === undefined) return undefined;
    const headers = { "retry-after": String(Math.ceil((backAtMs - now) / 1000)) };
    return {
      fault: {
        kind: "refuse",
        with: { status: 429, headers, body: { error: { message: "Rate limit reached" } } },
      },
    };
  });
  const { exitCode, stdout } = await box.run("--model", "free-pool/auto", "-p", UNATTENDED);
  if (exitCode !== 0) throw new Error(`The build did not pass.\n${stdout}`);
  const worst = Math.max(...delays);
  return {
    measure: `Going on after a stated deadline, worst of ${delays.length}`,
    ours: ms(worst),
    target: "1 s",
    met: worst <= 1000,
  };
}

/** The longest that a build goes without a try, in a long outage with no word of its end. On a simulated clock. */
export async function afterUnannounced(pooled: boolean): Promise<Row> {
  const extensions = [...(pooled ? ["free-pool"] : []), "build-engine"];
  await using box = await buildBox({}, { extensions, settings, sharedClock: true });
  const { calls, clock, cues } = box.simulator;
  const fault: Fault = { kind: "refuse", with: "overload" };
  cues.push({ fault, times: Number.POSITIVE_INFINITY });
  const pi = await box.rpc("--model", pooled ? "free-pool/auto" : "sim-plain/a");
  await pi.command(UNATTENDED);
  for (let waits = 1; waits <= UNANNOUNCED_TRIES; waits++) {
    const notice = await until(
      () => pi.notices().filter((each) => each.startsWith("Waiting"))[waits - 1],
    );
    const [, minutes = 0, seconds = 0] = /^Waiting (?:(\d+)m)? ?(?:(\d+)s)?/.exec(notice) ?? [];
    clock.advance((Number(minutes) * 60 + Number(seconds)) * 1000);
  }
  const worst = Math.max(...calls.map(({ atMs }, at) => atMs - (calls[at - 1]?.atMs ?? atMs)));
  return {
    measure: `Longest gap between tries in an unannounced outage, ${pooled ? "with" : "without"} the pool`,
    ours: formatDuration(worst),
    target: "5m",
    met: worst <= FIVE_MINUTES_MS,
  };
}
