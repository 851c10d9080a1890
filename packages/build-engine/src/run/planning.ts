// Has the planner write a plan, with tools that can change nothing.
import { flawIn, Plan } from "../engine/plan.ts";
import { BadFormat, conform, jsonIn } from "../models/reply.ts";
import { PLAN_TOOL, RECALL_TOOL } from "../names.ts";
import { gitList } from "../repo/git.ts";
import { plannerBrief } from "../session/briefs.ts";
import { runRole } from "../session/run-role.ts";
import type { Run } from "./deps.ts";

const READING_TOOLS = ["read", "grep", "find", "ls"];

const LISTED_FILES = 200;

/** Small models often send a nested list as a string of JSON. */
function unwrap(input: unknown): unknown {
  const entries = Object.entries(Object(input)).map(([key, value]) => {
    const wrapped =
      key !== "title" && typeof value === "string" && value.trimStart().startsWith("[");
    return [key, wrapped ? Object(jsonIn(`{"list":${value}}`)).list : value];
  });
  return Object.fromEntries(entries);
}

export async function writePlan(run: Run): Promise<void> {
  const tracked = await gitList({ ...run.repo, root: run.ctx.cwd }, ["ls-files", "-z"]);
  const byDepth = Map.groupBy(tracked, (path) => path.split("/").length);
  const files = [...byDepth]
    .sort(([a], [b]) => a - b)
    .flatMap(([, paths]) => paths)
    .slice(0, LISTED_FILES);
  const allowed = [...READING_TOOLS, RECALL_TOOL, PLAN_TOOL];
  await runRole(run, {
    role: "planner",
    title: run.build.replan ? "Planning again" : `Planning: ${run.build.opening.request}`,
    tool: PLAN_TOOL,
    tools: () => READING_TOOLS,
    brief: (tokens) => plannerBrief(run.build, files, tokens),
    acceptsText: true,
    blockReason: (tool) => (allowed.includes(tool) ? undefined : "The planner only reads."),
    parse(input) {
      const given = run.build.opening.gates?.commands;
      const plan = conform(Plan, { ...Object(unwrap(input)), ...(given && { gates: given }) });
      const flaw = flawIn(plan);
      if (flaw) throw new BadFormat(flaw);
      return { ...plan, gates: [...new Set(plan.gates)] };
    },
    onReport: (plan) => run.record({ type: "planned", plan, nonce: crypto.randomUUID() }),
  });
}
