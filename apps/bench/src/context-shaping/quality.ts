// What shaping keeps at each budget, beside a window that pins user messages, in the same run.
import { loadCounter } from "@pi-thrift/context-shaping/counting/counter";
import type { Row } from "../benchmark.ts";
import { createJudge } from "./judge.ts";
import { type Measures, measure, type Share } from "./measure.ts";
import type { Recording } from "./recording.ts";
import { pinningWindow, thrift } from "./shapers.ts";

type Kept = "recent" | "words" | "edits" | "prefix" | "used";

/** In percent, by budget. They are for real recordings. */
const TARGETS: Record<number, Partial<Record<Kept, number>>> = {
  8000: { recent: 93, words: 85, edits: 85, prefix: 70 },
  16000: { recent: 98, words: 100, edits: 93, prefix: 88 },
};
export const BUDGETS = Object.keys(TARGETS).map(Number);

const LABELS: [Kept, string][] = [
  ["recent", "recent output whole"],
  ["words", "user tokens visible"],
  ["edits", "edit text visible"],
  ["prefix", "prefix reuse"],
  ["used", "budget used"],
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
  const failures = ({ overBudget, refused }: Measures): number => overBudget + refused;
  return {
    measure: label,
    ours: `${failures(ours)} of ${ours.requests}`,
    baseline: String(failures(baseline)),
    target: "0",
    met: failures(ours) === 0,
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
      await measure(
        recordings,
        budget,
        (each) => pinningWindow(each, budget, judges.o200k),
        judges[judge],
      ),
    ];
    const at = `${budget / 1000}K`;
    const [ours, baseline] = await compare("o200k");
    rows.push(overBudget(`${at}: over budget or refused`, ours, baseline));
    for (const judge of ["llama3", "dense"] as const) {
      rows.push(
        overBudget(
          `${at}: the same, counted as ${OTHER_TOKENIZERS[judge]}`,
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
