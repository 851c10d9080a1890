// What the pool costs in the real Pi: the pause after a refusal, and the time added to a request.
import { join } from "node:path";
import { createSandbox, type Sandbox } from "@pi-thrift/e2e";
import { median, ms, type Row } from "../benchmark.ts";
import { GATEWAY, gatewayAddsMs } from "../free-pool/gateway.ts";

const HOPS = 9;
const ROUNDS = 3;

function extension(name: string): string {
  return join(import.meta.dirname, "../free-pool", `${name}.ts`);
}

function sandbox(...extensions: string[]): Promise<Sandbox> {
  const auto = { enabled: true, members: ["sim-plain/a", "sim-plain/b"] };
  return createSandbox({ extensions, settings: { "free-pool.json": { pools: { auto } } } });
}

/** From the first member's 429 to the second member's request, as the simulator sees them. */
async function hopMs(router: string, model: string): Promise<number> {
  await using box = await sandbox(router);
  const { rateLimit } = box.simulator.services.plain.refusals;
  const gaps: number[] = [];
  let refusedAt = 0;
  box.simulator.script = (call) => {
    if (call.model === "b") {
      gaps.push(performance.now() - refusedAt);
      return "Done.";
    }
    refusedAt = performance.now();
    // The wait is zero, so that the first member is asked first every time.
    return { fault: { kind: "refuse", with: { ...rateLimit, headers: { "retry-after": "0" } } } };
  };
  const pi = await box.rpc("--model", model);
  for (let hop = 0; hop < HOPS; hop++) await pi.prompt("Hello");
  return median(gaps);
}

async function poolAddsMs(pool: string): Promise<number> {
  await using box = await sandbox(pool, extension("stopwatch"));
  return Number(await (await box.rpc()).command("/stopwatch"));
}

export default async function freePool(): Promise<Row[]> {
  const ours = await hopMs("free-pool", "free-pool/auto");
  const retry = await hopMs(extension("retrying-router"), "router/auto");
  const added = { unsaved: [0], saved: [0], gateway: [0] };
  for (let round = 0; round < ROUNDS; round++) {
    await using box = await sandbox();
    added.unsaved[round] = await poolAddsMs(extension("unsaved-pool"));
    added.saved[round] = await poolAddsMs("free-pool");
    added.gateway[round] = await gatewayAddsMs(box);
  }
  const gateway = median(added.gateway);
  const overhead = (what: string, times: number[], most: number): Row => ({
    measure: `Time added to a request ${what}, against ${GATEWAY}`,
    ours: ms(median(times)),
    baseline: ms(gateway),
    ratio: median(times) / gateway,
    target: `≤ ${most}×`,
    met: median(times) <= most * gateway,
  });
  return [
    {
      measure: "Refusal to next request, against a virtual model with Pi's retry",
      ours: ms(ours),
      baseline: ms(retry),
      ratio: retry / ours,
      target: "≥ 100× shorter",
      met: retry / ours >= 100,
    },
    overhead("by routing", added.unsaved, 0.5),
    overhead("with the saved reservation", added.saved, 1),
  ];
}
