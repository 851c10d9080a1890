// The full soak: 2,000 requests in the real Pi. SEED picks another run.
import { type Footprint, soak } from "@pi-thrift/e2e/soak/run";
import type { Benchmark, Row } from "../benchmark.ts";

const run: Benchmark = async () => {
  const { requests, faults, kills, toolRuns, audit, earlier, later } = await soak(
    Number(process.env.SEED ?? 1),
    2000,
  );
  const growth = (measure: string, key: keyof Footprint): Row => ({
    measure: `${measure}, at the end against 70% of the way`,
    ours: `${Math.round(later[key] / 1024).toLocaleString("en")} KiB`,
    baseline: `${Math.round(earlier[key] / 1024).toLocaleString("en")} KiB`,
    ratio: later[key] / earlier[key],
    target: "at most 1.05×",
    met: later[key] <= earlier[key] * 1.05,
  });
  return [
    {
      measure: "Requests, faults, kills, tool runs",
      ours: [requests, faults, kills, toolRuns].join(", "),
    },
    ...Object.entries(audit).map(([name, count]) => ({
      measure: name
        .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
        .replace(/^./, (first) => first.toUpperCase()),
      ours: String(count),
      target: "0",
      met: count === 0,
    })),
    growth("Heap", "heapBytes"),
    growth("State files", "stateBytes"),
  ];
};

export default run;
