// Pi's start with all eleven services cached, against the same start with Kilo and OVHcloud alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogServices, EXTENSIONS, type Sandbox } from "@pi-thrift/e2e";
import { keyedBox } from "@pi-thrift/e2e/catalog/keyed";
import { type Benchmark, median, ms } from "../benchmark.ts";

const ROUNDS = 21;
const LISTS = { kilo: "kilo-models.json", openrouter: "lists/openrouter-models.json" };

async function start(box: Sandbox): Promise<number> {
  const begun = performance.now();
  const pi = await box.rpc("--model", "free-kilo/kilo-auto/free");
  const took = performance.now() - begun;
  await pi.close();
  return took;
}

const run: Benchmark = async ({ data }) => {
  const extensions = EXTENSIONS;
  // Pi has providers of its own for these keys, so the baseline has the keys too.
  await using two = await keyedBox({ extensions });
  const all = Object.entries(catalogServices(two.simulator));
  const anonymous = all.map(([id, entry]) => [id, ["kilo", "ovh"].includes(id) && entry]);
  two.configure("free-catalog.json", { services: Object.fromEntries(anonymous) });
  await using eleven = await keyedBox({ extensions, servers: ["llama.cpp", "ollama", "lmstudio"] });
  const times = new Map<Sandbox, number[]>([two, eleven].map((box) => [box, []]));
  for (const box of times.keys()) {
    for (const [id, file] of data ? Object.entries(LISTS) : []) {
      const body = readFileSync(join(data ?? "", file), "utf8");
      box.simulator.routes.set(`/${id}/models`, () => ({ status: 200, body }));
    }
    await box.run("-p", "/free-refresh");
    await start(box);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [box, taken] of times) taken.push(await start(box));
  }
  const [baseline = 0, ours = 0] = [...times.values()].map(median);
  return [
    {
      measure: "Start with eleven services cached, beside two",
      ours: ms(ours),
      baseline: ms(baseline),
      ratio: ours / baseline,
      target: "no slower",
      met: ours <= baseline,
    },
  ];
};

export default run;
