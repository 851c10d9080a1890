// A model that makes one call a reply, keeps no memory, and acts only on text that its request shows.
import { bash, briefOf, kindOf, type ToolCall, taskOf } from "@pi-thrift/e2e/build-engine/script";
import type { Call, Reply } from "@pi-thrift/simulator";
import { type Change, GATE, type Workload } from "./modules.ts";

const LIST = bash("ls src");

function shows({ turns }: Call, text: string): boolean {
  return turns.some((turn) => turn.text.includes(text));
}

function hasCalled({ turns }: Call, tool: string, text: string): boolean {
  return turns
    .flatMap((turn) => turn.toolCalls)
    .some((made) => made.name === tool && made.arguments.includes(text));
}

function read(path: string): ToolCall {
  return { name: "read", arguments: { path } };
}

function seesEveryFile(call: Call, { phases }: Workload): boolean {
  return phases.flat().every(({ path }) => shows(call, path.replace("src/", "")));
}

/** The next call that a change needs, if any. */
function callFor(call: Call, change: Change, mustTest: boolean): ToolCall | undefined {
  const { path, anchor, added, command } = change;
  if (!hasCalled(call, "edit", path)) {
    const edits = [{ oldText: anchor, newText: `${anchor}\n${added}` }];
    return shows(call, anchor) ? { name: "edit", arguments: { path, edits } } : read(path);
  }
  return mustTest && !hasCalled(call, "bash", command) ? bash(command) : undefined;
}

function plannerCall(call: Call, job: Workload): ToolCall {
  if (!seesEveryFile(call, job)) return LIST;
  if (!shows(call, "records = []")) return read("src/module1.js");
  const phases = job.phases.map((changes, at) => ({
    title: `Group ${at + 1}`,
    steps: changes.map(({ title, path, command }) => ({
      title,
      detail: `Export count() from ${path}.`,
      serves: ["R1"],
      check: "count() gives the number of records",
      files: [path],
      command,
      ...(!job.dependent && { after: [] }),
    })),
  }));
  const requirements = [{ id: "R1", text: job.request }];
  return {
    name: "submit_plan",
    arguments: { title: "Count records", requirements, phases, gates: [GATE] },
  };
}

function builderCall(call: Call, job: Workload): ToolCall {
  const change = job.phases.flat().find(({ title }) => title === taskOf(call));
  if (!change) throw new Error(`The build asked for "${taskOf(call)}", which is no step.`);
  const isRunForIt = briefOf(call).includes(`runs \`${change.command}\``);
  const finish = { name: "finish_step", arguments: { notes: "Added count()." } };
  return callFor(call, change, !isRunForIt) ?? finish;
}

function verdict(call: Call, { phases }: Workload): object {
  const quote = phases.flat().find(({ added }) => shows(call, `+${added}`))?.added;
  const status = quote ? "met" : "elsewhere";
  return { requirements: [{ number: 1, status, quote }], grade: "A", findings: [] };
}

export function buildReply(call: Call, job: Workload): Reply {
  const json = (value: object): Reply => ({ text: JSON.stringify(value) });
  switch (kindOf(call)) {
    case "plan":
      return { toolCalls: [plannerCall(call, job)] };
    case "step":
      return { toolCalls: [builderCall(call, job)] };
    case "list-criteria":
      return json({ requirements: [job.request] });
    case "grade-result":
      return json(verdict(call, job));
    default:
      return json({ grade: "A", findings: [] });
  }
}

/** Reads, edits and tests each module. `thrifty` reads them all in few calls, and tests once. */
export function chatReply(call: Call, job: Workload, thrifty: boolean): Reply {
  if (!seesEveryFile(call, job)) return { toolCalls: [LIST] };
  const changes = job.phases.flat();
  // Pi cuts a command's output at 50 kB.
  const unseen = changes.filter(({ anchor }) => !shows(call, anchor)).slice(0, 10);
  if (thrifty && unseen.length > 0)
    return { toolCalls: [bash(`cat ${unseen.map(({ path }) => path).join(" ")}`)] };
  const next =
    changes.map((change) => callFor(call, change, !thrifty)).find(Boolean) ??
    (hasCalled(call, "bash", GATE) ? undefined : bash(GATE));
  return next ? { toolCalls: [next] } : { text: "Done." };
}
