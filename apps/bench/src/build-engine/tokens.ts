// The input tokens of one job, as a build and as one growing conversation, as the service counts them.
import { createSandbox, type Sandbox } from "@pi-thrift/e2e";
import { buildBox, ON_PLAIN, runBuild } from "@pi-thrift/e2e/build-engine/harness";
import { nextCall } from "@pi-thrift/e2e/build-engine/script";
import type { Row } from "../benchmark.ts";
import { GATE, REQUEST, workload } from "./modules.ts";

const STEPS = 11;
const settings = { "context-shaping.json": { budgets: { "sim-plain": 32_000 } } };

function inputTokens({ simulator }: Sandbox): number {
  return simulator.calls.reduce((sum, call) => sum + call.inputTokens, 0);
}

/** The build pays for its planner and judge too. The conversation has neither. */
export async function compareTokens(functions: number): Promise<Row> {
  const { files, job } = workload(STEPS, functions);
  await using built = await buildBox(job, {
    extensions: ["context-shaping", "build-engine"],
    files,
    settings,
  });
  const { exitCode, stdout } = await runBuild(built, `/build --yes --gate "${GATE}" ${REQUEST}`);
  if (exitCode !== 0) throw new Error(`The build did not pass.\n${stdout}`);

  const calls = Object.values(job.steps).flat();
  await using chat = await createSandbox({ extensions: ["context-shaping"], files, settings });
  chat.simulator.script = (call) =>
    chat.simulator.calls.length > calls.length ? "Done." : nextCall(call, calls);
  await chat.run(...ON_PLAIN, "-p", REQUEST);
  chat.git("add", ".");
  if (chat.git("write-tree") !== built.git("write-tree"))
    throw new Error("The two did different work.");

  const [ours, baseline] = [inputTokens(built), inputTokens(chat)];
  return {
    measure: `Input tokens, ${STEPS} steps on modules of ${functions * 6} lines, against one conversation at 32K`,
    ours: ours.toLocaleString("en"),
    baseline: baseline.toLocaleString("en"),
    ratio: baseline / ours,
    target: "at most half",
    met: ours <= baseline / 2,
  };
}
