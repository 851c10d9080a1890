// Has the planner write a plan, with tools that can change nothing.
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import { plainText } from "@pi-thrift/extension-kit";
import { bullets } from "../engine/describe.ts";
import { type Plan, stepsOf } from "../engine/plan.ts";
import { readPlan } from "../engine/read-plan.ts";
import { jsonIn } from "../models/reply.ts";
import { PLAN_TOOL } from "../names.ts";
import { commandRefusal } from "./confine.ts";
import { plannerBrief } from "./planner-brief.ts";
import { mapRepo } from "./repo-map.ts";
import type { Review } from "./role.ts";
import { runSession } from "./role-session.ts";
import { READING_TOOLS } from "./tool-hooks.ts";
import { ASK_USER, SUBMIT_PLAN } from "./tools.ts";
import type { PlannerJob, SessionOptions } from "./types.ts";

const MAX_QUESTIONS = 3;
const NO_ANSWER = "There is no answer. Decide for yourself, and list that under assumptions.";

function askTool(ask: NonNullable<PlannerJob["askUser"]>, signal: AbortSignal): ToolDefinition {
  let asked = 0;
  return {
    ...ASK_USER,
    executionMode: "sequential",
    async execute(_id, input) {
      const question = plainText(String(Object(input).question)).slice(0, 1000);
      const answer = ++asked <= MAX_QUESTIONS && (await ask(question, signal));
      return { content: [{ type: "text", text: answer || NO_ANSWER }], details: undefined };
    },
  };
}

function reviewPlan(job: PlannerJob, options: SessionOptions, input: unknown): Review<Plan> {
  const read = readPlan({ ...Object(input), ...(job.gates && { gates: job.gates }) });
  const plan = read.ok ? read.plan : undefined;
  const commands = plan
    ? [...(job.gates ? [] : plan.gates), ...stepsOf(plan).flatMap((step) => step.command ?? [])]
    : [];
  const refused = commands.flatMap((command) => {
    const refusal = commandRefusal(options, command);
    if (refusal) return `${command}: ${refusal}`;
    // Each step has a checkout of its own, and this one is only the planner's.
    return command.includes(options.root) ? `${command}: use relative paths` : [];
  });
  if (plan && refused.length === 0) return { report: plan };
  const problems = bullets(read.ok ? refused : read.problems);
  return { rejected: `Put all of this right, and call ${PLAN_TOOL} again:\n${problems}` };
}

export function runPlanner(job: PlannerJob, options: SessionOptions): Promise<Plan> {
  return runSession<Plan>(
    {
      name: "planner",
      tool: SUBMIT_PLAN,
      activeTools: () => READING_TOOLS,
      ownTools: job.askUser && [askTool(job.askUser, options.signal)],
      briefShares: [0.7, 0.25],
      async prepare({ read }) {
        const { cwd, env, signal } = options;
        const change = job.last && "change" in job.last ? job.last.change : "";
        const map = await mapRepo({ cwd, env, signal }, `${change}\n${job.request}`, read);
        return (tokens) => plannerBrief(job, map, tokens);
      },
      review: async (input) => reviewPlan(job, options, input),
      fromText: jsonIn,
    },
    options,
  );
}
