// How soon the waterfall chooses, with the first two subscriptions spent and the third winning,
// and how soon a turn goes on when its plan runs out.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createSandbox, hasProgram, until } from "@pi-thrift/e2e";
import { createRig, type Rig } from "@pi-thrift/e2e/model-waterfall/in-process";
import { OBSERVER, switches } from "@pi-thrift/e2e/model-waterfall/observations";
import {
  type Subscriptions,
  subscribe,
  THIRD_PARTY_LOGINS,
} from "@pi-thrift/e2e/model-waterfall/subscriptions";
import { type Benchmark, median, ms, type Row } from "../benchmark.ts";

const ORDER = ["anthropic", "openai", "google"];
const RUNG_MS = 300;
const ROUNDS = 7;

/** Google's read is two round trips, one after the other. */
function slowDown({ endpoints }: Subscriptions, googleTripMs: number): void {
  for (const endpoint of [endpoints.anthropic, endpoints.openai]) {
    Object.assign(endpoint, { used: 100, hold: () => sleep(RUNG_MS) });
  }
  endpoints.google.hold = () => sleep(googleTripMs);
}

/** Checks each order in turn until one gives a choice. Saving the cache is not timed. */
async function timeChoice(rig: Rig, orders: string[][]): Promise<number> {
  let took = 0;
  for (const order of orders) {
    const start = performance.now();
    const { decision, finished } = rig.check({ order });
    const { choice } = await decision;
    took += performance.now() - start;
    await finished;
    if (choice?.model.provider === "google-antigravity") return took;
  }
  throw new Error("The third rung did not win.");
}

async function uncached(rig: Rig, googleTripMs: number): Promise<{ ours: number; inTurn: number }> {
  slowDown(rig, googleTripMs);
  const [ours, inTurn]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(rig.cachePath, { force: true });
    inTurn.push(
      await timeChoice(
        rig,
        ORDER.map((id) => [id]),
      ),
    );
    rmSync(rig.cachePath);
    ours.push(await timeChoice(rig, [ORDER]));
  }
  return { ours: median(ours), inTurn: median(inTurn) };
}

function against(measure: string, ours: number, inTurn: number, target?: number): Row {
  const ratio = inTurn / ours;
  const goal = target ? { target: `at least ${target}×`, met: ratio >= target } : {};
  return { measure, ours: ms(ours), baseline: ms(inTurn), ratio, ...goal };
}

function fromCache(measure: string, times: number[]): Row {
  return { measure, ours: ms(median(times)), target: "at most 10 ms", met: median(times) <= 10 };
}

/** From Pi's session_start event to its model_select event, with the extension run from source. */
async function inPi(inTurn: number): Promise<Row[]> {
  await using box = await createSandbox({
    extensions: [OBSERVER, THIRD_PARTY_LOGINS, "model-waterfall"],
    settings: { "settings.json": { defaultProvider: "sim-plain", defaultModel: "a" } },
  });
  slowDown(
    subscribe(box, { anthropic: 100, openai: 100, google: 30 }, { order: ORDER }),
    RUNG_MS / 2,
  );

  let switched = 0;
  async function nextSwitch(keepCache: boolean): Promise<number> {
    const { afterMs } = await until(() => switches(box)[switched]);
    switched++;
    // Time for the readings to be saved.
    await sleep(400);
    if (!keepCache) rmSync(join(box.agentDir, "pi-thrift"), { recursive: true, force: true });
    return afterMs;
  }

  async function launchThenNew(cached: boolean): Promise<{ launch: number[]; renew: number[] }> {
    const [launch, renew]: [number[], number[]] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      const terminal = await box.terminal();
      launch.push(await nextSwitch(cached));
      await terminal.submit("/new");
      renew.push(await nextSwitch(cached));
      await terminal.close();
    }
    // The first round fills the caches.
    return { launch: launch.slice(1), renew: renew.slice(1) };
  }

  const read = await launchThenNew(false);
  const cached = await launchThenNew(true);
  return [
    against("In Pi, at /new", median(read.renew), inTurn, 2.5),
    against("In Pi, at launch (loads its code)", median(read.launch), inTurn, 2.5),
    fromCache("In Pi, at /new, from the cache", cached.renew),
    fromCache("In Pi, at launch, from the cache (loads its code)", cached.launch),
  ];
}

/** From Claude's first refusal to the turn's last request, and how many requests were refused. */
async function afterRefusal(extensions: string[]): Promise<{ tookMs: number; refused: number }> {
  await using box = await createSandbox({ extensions });
  const { plans, endpoints } = subscribe(
    box,
    { anthropic: 30, openai: 20 },
    { whenSpent: "switch" },
  );
  endpoints.openai.hold = () => sleep(RUNG_MS);
  plans.anthropic.spentUntilMs = Date.now() + 3_600_000;
  await box.run("--model", "anthropic/claude-opus-5-5", "-p", "Hello");
  const times = [...plans.anthropic.calls, ...plans.openai.calls].map(({ atMs }) => atMs);
  if (plans.openai.calls.length !== extensions.length) throw new Error("The turn did not go on.");
  return { tookMs: Math.max(...times) - Math.min(...times), refused: plans.anthropic.calls.length };
}

async function goingOn(): Promise<Row> {
  const alone = await afterRefusal([]);
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await afterRefusal(["model-waterfall"]));
  const tookMs = median(runs.map((each) => each.tookMs));
  const refused = Math.max(...runs.map((each) => each.refused));
  return {
    measure: "From a spent plan's refusal to the next plan's request, against Pi's retries",
    ours: `${ms(tookMs)}, ${refused} refused`,
    baseline: `${ms(alone.tookMs)}, ${alone.refused} refused`,
    ratio: alone.tookMs / tookMs,
    target: "one refusal, and at most 1 s",
    met: refused === 1 && tookMs <= 1000,
  };
}

const run: Benchmark = async () => {
  await using rig = await createRig();
  const even = await uncached(rig, RUNG_MS / 2);
  const slowGoogle = await uncached(rig, RUNG_MS);
  const cached: number[] = [];
  for (let round = 0; round < 50; round++) cached.push(await timeChoice(rig, [ORDER]));
  return [
    against("Three rungs at 300 ms each, against reading in turn", even.ours, even.inTurn, 2.5),
    against("The same at 300 ms a request (Google takes two)", slowGoogle.ours, slowGoogle.inTurn),
    fromCache("From the cache", cached),
    await goingOn(),
    ...(hasProgram("tmux") ? await inPi(even.inTurn) : []),
  ];
};

export default run;
