// What shaping keeps at each budget, beside a rolling window in the same run.
import { loadCounter } from "@pi-thrift/context-shaping/counting/counter";
import type { Row } from "../benchmark.ts";
import { createJudge } from "./judge.ts";
import { type Measures, measure, type Share } from "./measure.ts";
import type { Recording } from "./recording.ts";
import { rollingWindow, thrift } from "./shapers.ts";

type Kept = "words" | "edits" | "prefix";

/** In percent, by budget. They are for real recordings. */
const TARGETS: Record<number, Record<Kept, number>> = {
  8000: { words: 70, edits: 82, prefix: 85 },
  16000: { words: 95, edits: 89, prefix: 90 },
  32000: { words: 100, edits: 93, prefix: 95 },
};
export const BUDGETS = Object.keys(TARGETS).map(Number);

const LABELS: [Kept, string][] = [
  ["words", "user words visible"],
  ["edits", "edit text visible"],
  ["prefix", "prefix reuse"],
];
const OTHER_TOKENIZERS = { llama3: "Llama 3", dense: "35% more" } as const;

function percent({ part, whole }: Share): number | undefined {
  return whole === 0 ? undefined : (100 * part) / whole;
}

function shown(share: Share): string {
  const value = percent(share);
  // Rounded down, so that a near miss never reads as the target.
  return value === undefined ? "no cases" : `${(Math.floor(value * 10) / 10).toFixed(1)}%`;
}

function overBudget(label: string, ours: Measures, baseline: Measures): Row {
  const refused = ours.refused > 0 ? `, ${ours.refused} not sent` : "";
  return {
    measure: label,
    ours: `${ours.overBudget} of ${ours.requests}${refused}`,
    baseline: String(baseline.overBudget),
    target: "0",
    met: ours.overBudget === 0,
  };
}

export async function qualityRows(
  recordings: Recording[],
  options: { budgets: number[]; targets: boolean },
): Promise<Row[]> {
  const count = await loadCounter();
  const judges = {
    o200k: createJudge("o200k"),
    llama3: createJudge("llama3"),
    dense: createJudge("dense"),
  };
  const rows: Row[] = [];
  for (const budget of options.budgets) {
    const compare = async (judge: keyof typeof judges): Promise<[Measures, Measures]> => [
      await measure(recordings, budget, (each) => thrift(each, budget, count), judges[judge]),
      await measure(recordings, budget, () => rollingWindow(budget, judges.o200k), judges[judge]),
    ];
    const at = `${budget / 1000}K`;
    const [ours, baseline] = await compare("o200k");
    rows.push(overBudget(`${at}: over budget`, ours, baseline));
    for (const judge of ["llama3", "dense"] as const) {
      rows.push(
        overBudget(
          `${at}: over budget, counted as ${OTHER_TOKENIZERS[judge]}`,
          ...(await compare(judge)),
        ),
      );
    }
    for (const [kept, label] of LABELS) {
      const [value, other] = [percent(ours[kept]), percent(baseline[kept])];
      const target = options.targets ? TARGETS[budget]?.[kept] : undefined;
      rows.push({
        measure: `${at}: ${label}`,
        ours: shown(ours[kept]),
        baseline: shown(baseline[kept]),
        ratio: value !== undefined && other ? value / other : undefined,
        ...(target !== undefined &&
          value !== undefined && { target: `≥ ${target}%`, met: value >= target }),
      });
    }
  }
  return rows;
}
