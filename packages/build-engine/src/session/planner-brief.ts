// All that the planner's conversation starts with.
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { bullets, section } from "../engine/describe.ts";
import { ASK_TOOL, PLAN_TOOL } from "../names.ts";
import { mapText, type RepoMap } from "./repo-map.ts";
import { join, MAX_BACKGROUND_TOKENS, share } from "./sections.ts";
import type { PlannerJob } from "./types.ts";

const MAX_MAP_TOKENS = 6_000;

export function plannerBrief(job: PlannerJob, map: RepoMap, tokens: number): string {
  const { gates, last } = job;
  const task = [
    "# Plan this request",
    `Call ${PLAN_TOOL} as soon as you can. If the map is not enough, send all your reads in one reply, with offset and limit. Change nothing.`,
    job.askUser && `If the request could mean quite different things, call ${ASK_TOOL} first.`,
    "Quote each separate thing that the user asks for as a requirement, in their own words.",
    "Make a small change one step, with its tests and docs, and use one phase unless the work is large. Each step is one commit, by a builder who starts with only that step and the text of its `files`, so name the lines or symbols of large files. Steps that do not need each other run at once: give them `after: []`.",
    "The gates must pass after every phase.",
    gates
      ? `The gates are set (${gates.join("; ") || "none"}), so propose none.`
      : "As gates, propose this repository's own test, lint and type commands, if it has any.",
    "List what you assume, and what only a person can verify.",
  ];
  const again =
    last &&
    ("change" in last
      ? section("The user wants the plan changed", `${last.change}\nKeep the rest word for word.`)
      : section("The judge found gaps in your last plan. Close them", bullets(last.gaps)));
  // A plan made from half a request, or revised from half a plan, would be wrong.
  const fixed = join([task.filter(Boolean).join("\n"), section("The request", job.request)]);
  const plan = section("Your last plan", last ? JSON.stringify(last.plan) : "");
  const rest = share(tokens - cautiousTokens(join([fixed, plan, again])), [
    [
      "The report of the build that this one continues",
      job.previousReport ?? "",
      Math.min(tokens / 4, MAX_BACKGROUND_TOKENS),
    ],
    ["Files, with their sizes in lines", (room) => mapText(map, room), MAX_MAP_TOKENS],
  ]);
  return join([fixed, ...rest, plan, again]);
}
