// The time that a 330-request job takes on the free tiers' limits, in simulated time.
import type { Row } from "../benchmark.ts";
import { fixedCooldowns, type Job, oracle, pool, runJob, type Tally } from "../free-pool/job.ts";

const SEEDS = 40;
const KILO = ["free-kilo/kilo-auto/free"];
const OVH = ["free-ovh/gpt-oss-120b", "free-ovh/Qwen3-32B"];
const NIM = ["sim-nim/acme/flash"];
const GEMINI = ["sim-gemini/gemini-flash"];
const GROQ = ["sim-groq/openai/gpt-oss-120b", "sim-groq/llama-3.3-70b"];
// Kilo and NIM can carry most of the job alone. With either, most of the time goes on replies,
// which no router can shorten.
const POOLS = {
  "OVHcloud, Gemini, Groq": [...OVH, ...GEMINI, ...GROQ],
  "Kilo, OVHcloud": [...KILO, ...OVH],
  "NIM, Gemini, Groq": [...NIM, ...GEMINI, ...GROQ],
  "All five": [...KILO, ...OVH, ...NIM, ...GEMINI, ...GROQ],
};

async function total(job: Omit<Job, "seed">, router: typeof pool): Promise<Tally> {
  const sum = { tookMs: 0, sent: 0, answered: 0, limited: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const tally = await runJob({ ...job, seed }, router);
    for (const key of ["tookMs", "sent", "limited"] as const) sum[key] += tally[key];
  }
  return sum;
}

async function rowsFor(name: string, job: Omit<Job, "seed">): Promise<Row[]> {
  const ours = await total(job, pool);
  const fixed = await total(job, fixedCooldowns);
  const bound = await total(job, oracle);
  const { outages } = job;
  const label = `${name}, ${outages ? "outages" : "no outages"}`;
  const minutes = ({ tookMs }: Tally): string => `${(tookMs / SEEDS / 60_000).toFixed(1)} min`;
  const refused = ({ limited, sent }: Tally): string => `${((100 * limited) / sent).toFixed(2)}%`;
  const against = (other: Tally, what: string, most: number): Row => {
    const ratio = ours.tookMs / other.tookMs;
    const row = {
      measure: `${label}: against ${what}`,
      ours: minutes(ours),
      baseline: minutes(other),
      ratio,
    };
    return outages ? { ...row, target: `≤ ${most}×`, met: ratio <= most } : row;
  };
  return [
    against(fixed, "fixed cooldowns", 0.5),
    against(bound, "the bound", 1.1),
    {
      measure: `${label}: refused by any limit`,
      ours: refused(ours),
      baseline: refused(fixed),
      target: "< 2%",
      met: ours.limited / ours.sent < 0.02,
    },
  ];
}

export default async function freePoolJob(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const outages of [true, false]) {
    for (const [name, members] of Object.entries(POOLS)) {
      rows.push(...(await rowsFor(name, { members, outages })));
    }
  }
  return rows;
}
