// A long seeded run of the real Pi, with everything on, through refusals, stalls, cuts, kills
// and a weak model's replies.
import { once } from "node:events";
import { seededRandom, weakModel } from "@pi-thrift/simulator";
import { PAID, priced } from "../free-pool/priced.ts";
import { EXTENSIONS, PROBE } from "../locations.ts";
import { plantSecrets } from "../planted-secrets.ts";
import type { Rpc } from "../rpc.ts";
import { type Audit, audit, BUDGET_TOKENS, stateBytes, toolRuns } from "./audit.ts";
import { TOOL_LOG, unreliableModel } from "./model.ts";

export interface Footprint {
  heapBytes: number;
  stateBytes: number;
}

export interface Soak {
  requests: number;
  faults: number;
  kills: number;
  toolRuns: number;
  audit: Audit;
  /** In one process with an empty conversation, after 70% of the requests and after all. */
  earlier: Footprint;
  later: Footprint;
}

const MEMBERS = [
  "free-kilo/kilo-auto/free",
  "sim-groq/llama-3.3-70b",
  "free-ovh/Qwen3-32B",
  "sim-nim/mistralai/devstral",
  "sim-gemini/gemini-flash",
  "sim-plain/small",
  // The user never agrees to pay for it.
  PAID,
];

const pool = {
  enabled: true,
  members: MEMBERS,
  schedule: "round-robin",
  waitSeconds: 0,
  responseStartSeconds: 2,
};
const SETTINGS = {
  "settings.json": { retry: { baseDelayMs: 1 } },
  "free-pool.json": { pools: { auto: pool } },
  "build-engine.json": { ask: false },
  "context-shaping.json": {
    budgets: Object.fromEntries(MEMBERS.map((name) => [name, BUDGET_TOKENS])),
  },
};

export async function soak(seed: number, requests: number): Promise<Soak> {
  await using box = await priced(pool, undefined, {
    extensions: [...EXTENSIONS, PROBE],
    files: { [TOOL_LOG]: "" },
    settings: SETTINGS,
    sharedClock: true,
  });
  const { simulator } = box;
  plantSecrets(box);
  const random = seededRandom(seed);
  const model = weakModel(unreliableModel(random), { rate: 0.2, random });
  let pi: Rpc = await box.rpc("--model", "free-pool/auto");
  let kills = 0;
  let killAt = 0;
  const planKill = (): void => {
    killAt = simulator.calls.length + 5 + random() * Math.min(60, requests / 8);
  };

  simulator.script = (call) => {
    simulator.clock.advance(30_000);
    // Kills stay in the first half, so that one process lives long enough to show growth.
    if (simulator.calls.length >= killAt && killAt < requests / 2) {
      const { child } = pi;
      setTimeout(() => child.kill("SIGKILL"), random() * 60);
      killAt = Number.POSITIVE_INFINITY;
    }
    return model(call);
  };

  async function workUntil(count: number): Promise<Footprint> {
    for (let idle = 0; simulator.calls.length < count; ) {
      const before = simulator.calls.length;
      try {
        await pi.prompt(`Go on with task ${before}.`);
      } catch (error) {
        if (!pi.child.killed) throw error;
        if (pi.child.signalCode === null) await once(pi.child, "exit");
        kills++;
        planKill();
        pi = await box.rpc("--continue", "--model", "free-pool/auto");
      }
      simulator.clock.advance(120_000);
      idle = simulator.calls.length > before ? 0 : idle + 1;
      if (idle > 20)
        throw new Error(`The pool stopped sending:\n${JSON.stringify(pi.events.slice(-4))}`);
    }
    await pi.send({ type: "new_session" });
    const { heapUsed } = JSON.parse(await pi.command("/probe-memory"));
    return { heapBytes: heapUsed, stateBytes: stateBytes(box) };
  }

  planKill();
  const earlier = await workUntil(requests * 0.7);
  const later = await workUntil(requests);
  await pi.close();
  return {
    requests: simulator.calls.length,
    faults: simulator.calls.filter((call) => call.fault).length,
    kills,
    toolRuns: toolRuns(box).length,
    audit: audit(box),
    earlier,
    later,
  };
}
