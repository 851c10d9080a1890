// What a weak model costs a job, with mending and with Pi alone, and what mending costs a reply.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { A, B, C, pooled } from "@pi-thrift/e2e/free-pool/pooled";
import { type Weakness, weakModel } from "@pi-thrift/simulator";
import { type Benchmark, median, ms, percentile, type Row } from "../benchmark.ts";
import { generateRecording } from "../context-shaping/generated.ts";
import { readRecordings } from "../context-shaping/recording.ts";
import { hostileRows } from "../replies/hostile.ts";
import { replay } from "../replies/recorded.ts";

const REQUESTS = 100;
const REPLY_MS = 10_000;
const FINISHED = "All done.";

interface Job {
  requests: number;
  /** How often the turn ended early, so that someone had to say "Go on". */
  stops: number;
}

async function job(model: string, weakness: Weakness): Promise<Job> {
  await using box = await pooled(
    { members: [A, B, C] },
    { files: { "steps.log": "" }, sharedClock: true, ...(model === A && { extensions: [] }) },
  );
  const stepsDone = (): number =>
    readFileSync(join(box.project, "steps.log"), "utf8").split("\n").length - 1;
  const weak = weakModel(() => {
    const command = `echo ${stepsDone()} >> steps.log`;
    const toolCalls = [{ name: "bash", arguments: { command } }];
    return stepsDone() < REQUESTS - 1 ? { toolCalls } : FINISHED;
  }, weakness);
  const { calls, clock } = box.simulator;
  box.simulator.script = (call) => {
    clock.advance(REPLY_MS);
    return weak(call);
  };
  const pi = await box.rpc("--model", model);
  let stops = -1;
  for (; calls.at(-1)?.reply?.text !== FINISHED && stops < REQUESTS; stops++)
    await pi.prompt("Go on.");
  return { requests: calls.length, stops };
}

async function jobRows(): Promise<Row[]> {
  const clean = await job("free-pool/auto", { rate: 0 });
  const show = ({ requests, stops }: Job): string => `${requests} requests, ${stops} stops`;
  async function row(measure: string, weakness: Weakness, target?: number): Promise<Row> {
    const [ours, alone] = [await job("free-pool/auto", weakness), await job(A, weakness)];
    const ratio = ours.requests / clean.requests;
    const goal = target && {
      target: `at most ${target}× a clean job, unattended`,
      met: ratio <= target && ours.stops === 0,
    };
    return { measure, ours: show(ours), baseline: `Pi alone: ${show(alone)}`, ratio, ...goal };
  }
  return [
    { measure: "A clean job", ours: show(clean) },
    await row("One reply in five faulty, each kind in turn", { rate: 0.2 }, 1.05),
    await row("One reply in five empty", { rate: 0.2, faults: ["empty"] }),
  ];
}

const run: Benchmark = async ({ data }) => {
  const recordings = data ? readRecordings(data) : [generateRecording(1, 400)];
  const replies = [];
  for (const { messages } of recordings) replies.push(...(await replay(messages)));
  const times = replies.map(({ durationMs }) => durationMs);
  const delayed = replies.filter(({ firstWordAtOnce }) => !firstWordAtOnce).length;
  return [
    ...(await jobRows()),
    {
      measure: `Mending a clean reply, median and 95th percentile of ${replies.length}`,
      ours: `${ms(median(times))}, ${ms(percentile(times, 0.95))}`,
      target: "median under 1 ms",
      met: median(times) < 1,
    },
    { measure: "First words held back", ours: String(delayed), target: "0", met: delayed === 0 },
    ...(await hostileRows()),
  ];
};

export default run;
