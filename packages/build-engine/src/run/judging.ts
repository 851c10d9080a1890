// Gives the judge what it needs of a build, and records its answers.
import { say } from "@pi-thrift/extension-kit/output";
import { requestText } from "../engine/describe.ts";
import type { Changes, Judged } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import type { Build } from "../engine/state.ts";
import { measureChanges } from "../judge/changes.ts";
import type { Judge } from "../judge/client.ts";
import { connectJudge } from "../judge/connect.ts";
import { listRequirements, reviewPhase, reviewPlan, reviewResult } from "../judge/review.ts";
import type { Work } from "../judge/work.ts";
import type { Repo } from "../repo/git.ts";
import { reviewLines } from "../screens/report.ts";
import type { ActionDeps } from "./deps.ts";

function judgeOf(deps: ActionDeps): Promise<Judged<Judge>> {
  const { log, onEvent } = deps;
  return connectJudge(deps, {
    avoid: log.build.builders,
    answers: log.build.answers,
    onAnswer: (question, answer) => log.record({ type: "answered", question, answer }),
    onEvent,
  });
}

export function changesSince(repo: Repo, build: Build, from: string): Promise<Changes> {
  const checked = build.undoable
    .filter(
      ({ progress }) => progress.gates && [build.base?.commit, progress.phaseStart].includes(from),
    )
    .map((each) => each.from);
  const commits = { repo, folder: build.opening.folder, from, to: build.head };
  return measureChanges(commits, build.approval?.gates ?? [], checked);
}

function workSince(repo: Repo, build: Build, from: string, { warnings }: Changes): Work {
  const [request, gates] = [requestText(build), build.progress.gates ?? []];
  return { repo, folder: build.opening.folder, from, to: build.head, request, gates, warnings };
}

export async function gradePlan(deps: ActionDeps, plan: Plan): Promise<void> {
  const review = await reviewPlan(await judgeOf(deps), requestText(deps.log.build), plan);
  deps.signal.throwIfAborted();
  deps.log.record({ type: "plan-graded", review });
}

export async function gradePhase(deps: ActionDeps, phase: Plan["phases"][number]): Promise<void> {
  const { ctx, repo, log, phone } = deps;
  const { build } = log;
  const from = build.progress.phaseStart;
  const work = workSince(repo, build, from, await changesSince(repo, build, from));
  const review = await reviewPhase(await judgeOf(deps), work, phase);
  deps.signal.throwIfAborted();
  log.record({ type: "phase-graded", head: build.head, review });
  const [headline = "", ...findings] = reviewLines(log.build, build.progress.phase);
  say(ctx, headline);
  void phone.push("graded", headline, findings.join("\n") || "No findings.");
}

export async function listCriteria(deps: ActionDeps): Promise<void> {
  const { build } = deps.log;
  const criteria = await listRequirements(await judgeOf(deps), requestText(build));
  deps.signal.throwIfAborted();
  deps.log.record({ type: "criteria-listed", remarks: build.remarks.length, criteria });
}

export async function gradeResult(deps: ActionDeps): Promise<void> {
  const { build } = deps.log;
  const { criteria = { unjudged: "" }, head, base, remarks } = build;
  const from = base?.commit ?? head;
  const changes = await changesSince(deps.repo, build, from);
  deps.log.record({ type: "measured", changes });
  const work = workSince(deps.repo, build, from, changes);
  const verdict =
    "unjudged" in criteria
      ? criteria
      : await reviewResult(await judgeOf(deps), work, criteria.texts);
  deps.signal.throwIfAborted();
  deps.log.record({ type: "result-graded", head, remarks: remarks.length, verdict });
}
