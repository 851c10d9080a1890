// Pi's start with all five extensions, against Pi with one empty extension.
import { createSandbox, EXTENSIONS, PROBE, type Sandbox } from "@pi-thrift/e2e";
import { packExtensions, piInstall } from "@pi-thrift/e2e/installs";
import { type Benchmark, median, ms, type Row } from "../benchmark.ts";

const ROUNDS = 15;
const MIB = 2 ** 20;

const members = ["free-kilo/kilo-auto/free", "free-ovh/gpt-oss-120b", "sim-groq/llama-3.3-70b"];
const settings = {
  "free-pool.json": { pools: { auto: { enabled: true, members } } },
  "context-shaping.json": { budgets: { "sim-groq": 7000 } },
  "model-waterfall.json": { order: ["anthropic", "free-pool"] },
  "build-engine.json": { gates: ["npm test"] },
};

interface Start {
  ms: number;
  mib: number;
  heapMib: number;
  answeredMib: number;
}

/** From the spawn to Pi's first RPC answer; then its memory, once startup work is over. */
async function start(box: Sandbox): Promise<Start> {
  const begun = performance.now();
  const pi = await box.rpc("--model", "sim-plain/a", "-e", PROBE);
  const took = performance.now() - begun;
  await new Promise((resolve) => setTimeout(resolve, 800));
  const { rss, heapUsed } = JSON.parse(await pi.command("/probe-memory"));
  await pi.prompt("Hello");
  const answered = JSON.parse(await pi.command("/probe-memory"));
  await pi.close();
  return { ms: took, mib: rss / MIB, heapMib: heapUsed / MIB, answeredMib: answered.rss / MIB };
}

function compare(name: string, ours: Start[], empty: Start[], limit: number): Row[] {
  const middle = (starts: Start[], key: keyof Start): number =>
    median(starts.map((each) => each[key]));
  const ratio = middle(ours, "ms") / middle(empty, "ms");
  const memory = (measure: string, key: keyof Start): Row => ({
    measure: `${measure}, ${name}`,
    ours: `${middle(ours, key).toFixed(1)} MiB`,
    baseline: `${middle(empty, key).toFixed(1)} MiB`,
    target: "at most 15 MiB more",
    met: middle(ours, key) - middle(empty, key) <= 15,
  });
  return [
    {
      measure: `Start, ${name}`,
      ours: ms(middle(ours, "ms")),
      baseline: ms(middle(empty, "ms")),
      ratio,
      target: `at most ${limit}×`,
      met: ratio <= limit,
    },
    memory("Resident memory after the start", "mib"),
    memory("Resident memory after one answer", "answeredMib"),
    memory("Live heap after the start", "heapMib"),
  ];
}

const run: Benchmark = async () => {
  // The probe, which reads the memory, is the baseline's one extension, and a sixth for the others.
  await using empty = await createSandbox({ settings });
  await using source = await createSandbox({ settings, extensions: EXTENSIONS });
  await using packed = await createSandbox({ settings });
  for (const [name, tarball] of await packExtensions(packed.home)) {
    await piInstall(packed, `npm:${name}@file:${tarball}`);
  }
  const starts = new Map<Sandbox, Start[]>([empty, source, packed].map((box) => [box, []]));
  // The first two rounds fill the catalog's cache and the compilers'.
  for (let round = -2; round < ROUNDS; round++) {
    for (const [box, taken] of starts) {
      const measured = await start(box);
      if (round >= 0) taken.push(measured);
    }
  }
  const of = (box: Sandbox): Start[] => starts.get(box) ?? [];
  return [
    ...compare("packed bundles", of(packed), of(empty), 1.15),
    ...compare("source", of(source), of(empty), 1.25),
  ];
};

export default run;
