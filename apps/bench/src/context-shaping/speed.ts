// How long shaping takes over a request. Each gets a deep copy of its history, as in Pi; making
// that copy is Pi's work, and is not timed.
import { type Count, loadCounter } from "@pi-thrift/context-shaping/counting/counter";
import { ms, percentile, type Row } from "../benchmark.ts";
import { generateRecording } from "./generated.ts";
import type { Recording } from "./recording.ts";
import { thrift } from "./shapers.ts";

const TARGET_MS = 5;
const TIMED_REQUESTS = 200;
/** Of each recording. Copying the history for every request of a long one would take minutes. */
const MAX_TIMED_REQUESTS = 500;
const USUAL_REQUESTS = 500;

/** The times of a recording's last `timed` requests. */
async function time(
  recording: Recording,
  budget: number,
  count: Count,
  timed: number,
): Promise<number[]> {
  const shaper = thrift(recording, budget, count);
  const ends = recording.messages.flatMap(({ role }, at) => (role === "assistant" ? [at] : []));
  const times: number[] = [];
  for (const end of ends.slice(-timed - 1)) {
    const history = structuredClone(recording.messages.slice(0, end));
    const start = performance.now();
    await shaper.shape(history);
    times.push(performance.now() - start);
    shaper.report?.();
  }
  // Begun part-way, the first request reads the whole history.
  return times.slice(-timed);
}

async function timeAll(
  recordings: Recording[],
  budget: number,
  count: Count,
  timed: number,
): Promise<number[]> {
  const times: number[] = [];
  for (const recording of recordings) times.push(...(await time(recording, budget, count, timed)));
  return times;
}

function spread(times: number[]): string {
  return `${ms(percentile(times, 0.99))} (median ${ms(percentile(times, 0.5))})`;
}

export async function speedRows(recordings: Recording[], budgets: number[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const budget of budgets) {
    const count = await loadCounter();
    const unseen = await timeAll(recordings, budget, count, MAX_TIMED_REQUESTS);
    const warm = await timeAll(recordings, budget, count, MAX_TIMED_REQUESTS);
    const label = `${budget / 1000}K: time a request at the 99th percentile`;
    rows.push(
      {
        measure: `${label}, warm`,
        ours: spread(warm),
        target: `≤ ${TARGET_MS} ms`,
        met: percentile(warm, 0.99) <= TARGET_MS,
      },
      { measure: `${label}, counting its new text too`, ours: spread(unseen) },
    );
  }
  return rows;
}

export async function growthRow(budget: number): Promise<Row> {
  const count = await loadCounter();
  // The timed requests lie on either side of that length.
  const warm = async (requests: number): Promise<number[]> => {
    const recording = generateRecording(1, requests + TIMED_REQUESTS / 2);
    await time(recording, budget, count, TIMED_REQUESTS);
    return time(recording, budget, count, TIMED_REQUESTS);
  };
  const [usual, tenfold] = [await warm(USUAL_REQUESTS), await warm(USUAL_REQUESTS * 10)];
  const ratio = Math.max(
    ...[0.5, 0.99].map((at) => percentile(tenfold, at) / percentile(usual, at)),
  );
  return {
    measure: `${budget / 1000}K: time a request with 10,000 generated messages, against 1,000 (the worse ratio)`,
    ours: spread(tenfold),
    baseline: spread(usual),
    ratio,
    target: "≤ 10×",
    met: ratio <= 10,
  };
}
