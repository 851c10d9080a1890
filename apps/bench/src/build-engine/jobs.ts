// The requests and the time that a whole job takes, as a build and as one plain Pi conversation.
import { setTimeout as sleep } from "node:timers/promises";
import { createSandbox, type Sandbox } from "@pi-thrift/e2e";
import { ON_PLAIN } from "@pi-thrift/e2e/build-engine/harness";
import { kindOf } from "@pi-thrift/e2e/build-engine/script";
import type { Call, Reply } from "@pi-thrift/simulator";
import type { Row } from "../benchmark.ts";
import { buildReply, chatReply } from "./model.ts";
import { GATE, type Workload, workload } from "./modules.ts";

/** Every reply takes this long. Time is given in these, with all that Pi and git add. */
const REPLY_MS = 2_000;
const MAX_REQUESTS = 100;
const members = ["sim-plain/a", "sim-plain/b", "sim-plain/c"];
const settings = {
  "free-pool.json": { pools: { auto: { enabled: true, members } } },
  "context-shaping.json": { budgets: { "sim-plain": 8_000 } },
};

interface Cost {
  requests: number;
  /** "plan 1, step 14, …" */
  byKind: string;
  replyTimes: number;
  inputTokens: number;
  /** The git tree that the work left. */
  tree: string;
}

async function timed(
  box: Sandbox,
  reply: (call: Call) => Reply,
  args: string[],
): Promise<Omit<Cost, "tree">> {
  const { calls } = box.simulator;
  box.simulator.script = async (call) => {
    await sleep(REPLY_MS);
    return calls.length > MAX_REQUESTS
      ? { fault: { kind: "refuse", with: "badKey" } }
      : reply(call);
  };
  const start = performance.now();
  const { exitCode, stdout, stderr } = await box.run(...args);
  const replyTimes = (performance.now() - start) / REPLY_MS;
  if (exitCode !== 0) throw new Error(`The job did not pass.\n${stdout}\n${stderr}`);
  const kinds = Map.groupBy(calls, kindOf);
  return {
    requests: calls.length,
    byKind: Array.from(kinds, ([kind, { length }]) => `${kind} ${length}`).join(", "),
    replyTimes,
    inputTokens: calls.reduce((sum, call) => sum + call.inputTokens, 0),
  };
}

async function asBuild(job: Workload): Promise<Cost> {
  const extensions = ["free-pool", "context-shaping", "build-engine"];
  await using box = await createSandbox({ extensions, files: job.files, settings });
  const line = `/build --yes --gate "${GATE}" ${job.request}`;
  const args = ["--model", "free-pool/auto", "-p", line];
  const cost = await timed(box, (call) => buildReply(call, job), args);
  return { ...cost, tree: box.git("for-each-ref", "--format=%(tree)", "refs/heads/build/") };
}

/** Pi with no extension, and a window that holds the whole job. */
async function asChat(job: Workload, thrifty: boolean): Promise<Cost> {
  await using box = await createSandbox({ extensions: [], files: job.files });
  const args = [...ON_PLAIN, "-p", job.request];
  const cost = await timed(box, (call) => chatReply(call, job, thrifty), args);
  box.git("add", ".");
  return { ...cost, tree: box.git("write-tree") };
}

function compared(
  measure: string,
  key: "requests" | "replyTimes" | "inputTokens",
  [ours, baseline]: [Cost, Cost],
  atMost?: number,
): Row {
  if (ours.tree !== baseline.tree) throw new Error(`${measure}: the two did different work.`);
  const shown = (cost: Cost): string =>
    cost[key].toLocaleString("en", { maximumFractionDigits: 1 });
  return {
    measure,
    ours: shown(ours),
    baseline: shown(baseline),
    ratio: baseline[key] / ours[key],
    ...(atMost && { target: `at most ${atMost} of it`, met: ours[key] <= baseline[key] * atMost }),
  };
}

export async function sevenSteps(): Promise<Row[]> {
  const { requests, byKind, replyTimes } = await asBuild(workload([6, 1]));
  return [
    {
      measure: `7 steps: requests (${byKind})`,
      ours: `${requests}`,
      target: "20",
      met: requests <= 20,
    },
    {
      measure: "7 steps: reply times",
      ours: replyTimes.toFixed(1),
      target: "14",
      met: replyTimes <= 14,
    },
  ];
}

export async function twelveSteps(): Promise<Row[]> {
  const job = workload([4, 4, 4]);
  const built = await asBuild(job);
  // These three mostly wait.
  const [plain, thrifty, serial] = await Promise.all([
    asChat(job, false),
    asChat(job, true),
    asBuild({ ...job, dependent: true }),
  ]);
  const against = "against a conversation that reads all at once and tests once";
  return [
    compared(`12 steps: requests (${built.byKind})`, "requests", [built, plain], 1.25),
    compared("12 steps: reply times", "replyTimes", [built, plain], 0.5),
    compared("12 steps: input tokens", "inputTokens", [built, plain]),
    compared("12 dependent steps: requests", "requests", [serial, plain]),
    compared("12 dependent steps: reply times", "replyTimes", [serial, plain]),
    compared(`12 steps: requests, ${against}`, "requests", [built, thrifty]),
    compared(`12 steps: reply times, ${against}`, "replyTimes", [built, thrifty]),
  ];
}
