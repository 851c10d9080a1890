// A planner, a builder and a judge for the simulator. Each answers by what its request holds, not
// by its turn, so refusals, shaping and resumes cannot put it out of step.
import type { Review } from "@pi-thrift/build-engine/engine/events";
import type { Plan } from "@pi-thrift/build-engine/engine/plan";
import type { Call, Reply, Script } from "@pi-thrift/simulator";

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

export interface Job {
  /** A function gets the planner's brief, which holds any change or gap. */
  plan: Plan | ((brief: string) => Plan);
  /** The planner's calls before it submits. */
  looks?: ToolCall[];
  /** The builder's calls, one a request, by the step's title. */
  steps: Record<string, ToolCall[]>;
  /** The builder's calls in a fix round. */
  fix?: (brief: string) => ToolCall[];
  /** What the judge draws from the request. Each is met if the diff holds its `evidence`. */
  requirements: { text: string; evidence: string }[];
  /** The gaps that the judge finds in a plan. None unless given. */
  gaps?: (question: string) => string[];
  /** An A unless given. */
  grade?: (question: string) => Review;
  /** Slows each reply, for watching. */
  pauseMs?: number;
}

const OPENINGS = {
  plan: "# Plan this request",
  step: "# One step of a build",
  "grade-plan": "# Grade the plan",
  "grade-phase": "# Grade the phase",
  "list-criteria": "# List the requirements",
  "grade-result": "# Grade the result",
};
export type Kind = keyof typeof OPENINGS;

export function briefOf({ turns }: Call): string {
  return turns.find(({ role }) => role === "user")?.text ?? "";
}

/** Undefined for a request that is no part of a build. */
export function kindOf(call: Call): Kind | undefined {
  const brief = briefOf(call);
  return (Object.keys(OPENINGS) as Kind[]).find((kind) => brief.startsWith(OPENINGS[kind]));
}

/** The title of the builder's step or fix round. */
export function taskOf(call: Call): string | undefined {
  return /^## Your task: (.*)$/m.exec(briefOf(call))?.[1];
}

export function write(path: string, content: string): ToolCall {
  return { name: "write", arguments: { path, content } };
}

export function bash(command: string): ToolCall {
  return { name: "bash", arguments: { command } };
}

/** Where to take up the calls in a fresh context, from the brief's list of what was done. */
function resumeAt(calls: ToolCall[], brief: string): number {
  const done = /^## Already done.*\n((?:- .*\n)+)/m.exec(brief)?.[1] ?? "";
  const last = calls.findLastIndex(({ name, arguments: { path, command } }) =>
    done.includes(`- ${`${name} ${path ?? command}`.slice(0, 100)}`),
  );
  return last + 1;
}

/** Each call's id holds its place in the list, since shaping may drop older turns. */
export function nextCall(call: Call, calls: ToolCall[]): Reply {
  const place = /^at(\d+)x/.exec(
    call.turns.findLast(({ role }) => role === "tool")?.toolCallId ?? "",
  );
  const at = Math.min(
    place ? Number(place[1]) + 1 : resumeAt(calls, briefOf(call)),
    calls.length - 1,
  );
  const id = `at${at}x${crypto.randomUUID().slice(0, 8)}`;
  return { toolCalls: calls.slice(at, at + 1).map((each) => ({ ...each, id })) };
}

function verdictOn(job: Job, question: string): object {
  const [head = "", diff = ""] = question.split(/^## The diff, /m);
  const missing = diff.startsWith("whole") ? "unmet" : "elsewhere";
  const listed = /^## Requirements\n((?:\d+\. .*\n)+)/m.exec(head)?.[1] ?? "";
  const requirements = [...listed.matchAll(/^(\d+)\. (.*)$/gm)].map(([, number, text]) => {
    if (text?.startsWith("Also said: ")) return { number, status: "background", evidence: "" };
    const evidence = job.requirements.find((each) => each.text === text)?.evidence ?? "";
    return diff.includes(evidence)
      ? { number, status: "met", quote: evidence, evidence: `The diff has ${evidence}` }
      : { number, status: missing, evidence: `The diff lacks ${evidence}` };
  });
  return { requirements, ...(job.grade?.(question) ?? { grade: "A", findings: [] }) };
}

function answer(job: Job, call: Call): Reply {
  const brief = briefOf(call);
  const json = (value: object): Reply => ({ text: JSON.stringify(value) });
  switch (kindOf(call)) {
    case "plan": {
      const plan = typeof job.plan === "function" ? job.plan(brief) : job.plan;
      return nextCall(call, [...(job.looks ?? []), { name: "submit_plan", arguments: plan }]);
    }
    case "step": {
      const title = taskOf(call) ?? "";
      const calls = job.steps[title] ?? job.fix?.(brief) ?? [];
      return nextCall(call, [
        ...calls,
        { name: "finish_step", arguments: { notes: `Done: ${title}.` } },
      ]);
    }
    case "grade-plan": {
      const findings = job.gaps?.(brief) ?? [];
      return json({ grade: findings.length > 0 ? "C" : "A", findings });
    }
    case "grade-phase":
      return json(job.grade?.(brief) ?? { grade: "A", findings: [] });
    case "list-criteria":
      return json({ requirements: job.requirements.map(({ text }) => text) });
    case "grade-result":
      return json(verdictOn(job, brief));
    default:
      return { text: "Hello from the simulator." };
  }
}

export function scriptedBuild(job: Job): Script {
  return (call) => ({ ...answer(job, call), pauseMs: job.pauseMs });
}
