// Replays the recordings, or generated sessions, through context shaping and a pinning window.
import type { Benchmark } from "../benchmark.ts";
import { generateRecording } from "../context-shaping/generated.ts";
import { BUDGETS, qualityRows } from "../context-shaping/quality.ts";
import { readRecordings } from "../context-shaping/recording.ts";
import { rereadRows } from "../context-shaping/rereads.ts";
import { growthRow, speedRows } from "../context-shaping/speed.ts";

const benchmark: Benchmark = async ({ data }) => {
  const recordings = data
    ? readRecordings(data)
    : [2, 3].map((seed) => generateRecording(seed, 400));
  // Timed first, before the judges have filled the heap.
  const speed = [...(await speedRows(recordings, BUDGETS)), await growthRow(16_000)];
  return [
    ...(await qualityRows(recordings, { budgets: BUDGETS, targets: data !== undefined })),
    ...(await rereadRows(BUDGETS)),
    ...speed,
  ];
};

export default benchmark;
