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
