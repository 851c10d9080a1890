// What a benchmark gives, and the sums that several of them do.

export interface Row {
  measure: string;
  ours: string;
  /** The alternative, measured in the same run. */
  baseline?: string;
  ratio?: number;
  target?: string;
  /** Whether the target was reached; unset where there is none. */
  met?: boolean;
}

export interface BenchOptions {
  /** The folder of real lists and recordings, if one was given. */
  data: string | undefined;
}

/** The default export of each file in `suites/`. */
export type Benchmark = (options: BenchOptions) => Promise<Row[]>;

export function percentile(values: number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

/** How long each of `runs` calls takes, in milliseconds. */
export async function sample(runs: number, action: (run: number) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action(run);
    times.push(performance.now() - start);
  }
  return times;
}

export function ms(value: number): string {
  return `${Number(value.toPrecision(3)).toLocaleString("en")} ms`;
}

export function table(rows: Row[]): string {
  const cells = rows.map(({ measure, ours, baseline = "", ratio, target = "", met }) => [
    measure,
    ours,
    baseline,
    ratio === undefined ? "" : `${Number(ratio.toPrecision(3))}×`,
    target,
    met === undefined ? "" : met ? "met" : "MISSED",
  ]);
  const head = ["Measure", "Ours", "Baseline", "Ratio", "Target", "Result"];
  const widths = head.map((_, at) =>
    Math.max(...[head, ...cells].map((row) => row[at]?.length ?? 0)),
  );
  return [head, widths.map((width) => "-".repeat(width)), ...cells]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`)
    .join("\n");
}
