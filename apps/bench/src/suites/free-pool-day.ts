// The requests that a pool of services answers in a simulated day, against five anonymous models.
import { DAY_MS } from "@pi-thrift/core";
import { createSandbox } from "@pi-thrift/e2e";
import { catalogKeys } from "@pi-thrift/e2e/connections";
import type { Row } from "../benchmark.ts";
import { type Job, pool, runJob } from "../free-pool/job.ts";

const SEEDS = 3;
const TARGET = 2;
/** The first three of Kilo's and of OVHcloud's, which is all that needs no key. */
const ANONYMOUS = [
  "free-kilo/kilo-auto/free",
  "free-kilo/acme/coder:free",
  "free-kilo/acme/vision:free",
  "free-ovh/gpt-oss-120b",
  "free-ovh/Qwen3-32B",
];
const KEYS = ["openrouter", "nvidia", "google", "groq", "zai", "requesty"] as const;
type Day = Omit<Job, "members" | "seed" | "outages">;
const DAYS: Record<string, Day> = {
  "one conversation": {},
  "replies a third as long": { replyShare: 1 / 3 },
  "one conversation, OVHcloud at one a year": { ovhYearly: true },
};

/** The members that the real Pi gives a pool of these services, in its order. */
async function membersWith(keys: (typeof KEYS)[number][]): Promise<string[]> {
  const settings = {
    "free-pool.json": { pools: { auto: { enabled: true, services: ["kilo", "ovh", ...keys] } } },
    "pi-thrift.json": { billing: { google: "none", groq: "none" } },
  };
  await using box = await createSandbox({ extensions: ["catalog", "free-pool"], settings });
  Object.assign(box.env, catalogKeys(box.simulator, keys));
  await box.run("-p", "/free-refresh");
  const { stdout } = await box.run("-p", "/free-pool status");
  return stdout.match(/(?<=^\d+\. )\S+(?=: )/gm) ?? [];
}

async function served(members: string[], day: Day): Promise<number> {
  let sum = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const job = { ...day, members, seed, outages: true };
    sum += (await runJob(job, pool, (_, tookMs) => tookMs >= DAY_MS)).answered;
  }
  return Math.round(sum / SEEDS);
}

export default async function freePoolDay(): Promise<Row[]> {
  const pools = {
    "Six keys": await membersWith([...KEYS]),
    "Five keys, without NIM": await membersWith(KEYS.filter((id) => id !== "nvidia")),
  };
  const rows: Row[] = [];
  for (const [name, day] of Object.entries(DAYS)) {
    const baseline = await served(ANONYMOUS, day);
    for (const [keys, members] of Object.entries(pools)) {
      const ours = await served(members, day);
      const figures = { ours: String(ours), baseline: String(baseline), ratio: ours / baseline };
      const met = figures.ratio >= TARGET;
      rows.push({ measure: `${keys}, ${name}`, ...figures, target: `≥ ${TARGET}×`, met });
    }
  }
  return rows;
}
