// Gives the judge what it needs of a running build.
import { requestText } from "../engine/describe.ts";
import type { BuildEvent, Changes, Judged } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import type { RoleDeps } from "../models/deps.ts";
import type { BuildRepo } from "../repo/git.ts";
import { measureChanges } from "./changes.ts";
import type { Judge } from "./client.ts";
import { connectJudge } from "./connect.ts";
import { listRequirements, reviewPhase, reviewPlan, reviewResult } from "./review.ts";
import type { Work } from "./work.ts";

function judgeOf(run: RoleDeps): Promise<Judged<Judge>> {
  return connectJudge(run, {
    answers: run.build.answers,
    onAnswer: (question, answer) => run.record({ type: "answered", question, answer }),
    onEvent(event) {
      if (event.type === "used" || event.type === "waited") run.record(event);
      if (event.type === "waiting") run.display.waiting(event.text);
      if (event.type !== "outage") return;
      run.display.note(event.text);
      const text = `${event.text} It will go on by itself.`;
      if (event.long) void run.phone.push("waiting", "The build is waiting", text);
    },
  });
}

export async function changesSince(
  { repo, build }: BuildRepo,
  from: string,
): Promise<{ changes: Changes }> {
  const checked = build.undoable
    .filter(({ progress }) => progress.gates && [build.start, progress.phaseStart].includes(from))
    .map(({ head }) => head);
  const commits = { repo, folder: build.opening.folder, from, to: build.head };
  return { changes: await measureChanges(commits, build.approval?.gates ?? [], checked) };
}

async function workSince({ repo, build }: BuildRepo, from: string): Promise<Work> {
  const { warnings } = (await changesSince({ repo, build }, from)).changes;
  const [request, gates] = [requestText(build), build.progress.gates ?? []];
  return { repo, folder: build.opening.folder, from, to: build.head, request, gates, warnings };
}

export async function gradePlan(run: RoleDeps, plan: Plan): Promise<BuildEvent> {
  const review = await reviewPlan(await judgeOf(run), requestText(run.build), plan);
  return { type: "plan-graded", review };
}

export async function gradePhase(
  run: RoleDeps & BuildRepo,
  phase: Plan["phases"][number],
): Promise<BuildEvent> {
  const work = await workSince(run, run.build.progress.phaseStart);
  return { type: "phase-graded", review: await reviewPhase(await judgeOf(run), work, phase) };
}

export async function listCriteria(run: RoleDeps): Promise<BuildEvent> {
  for (;;) {
    const { remarks } = run.build;
    const criteria = await listRequirements(await judgeOf(run), requestText(run.build));
    // What the user typed meanwhile belongs in the list.
    if (run.build.remarks === remarks) return { type: "criteria-listed", criteria };
  }
}

export async function gradeResult(run: RoleDeps & BuildRepo): Promise<BuildEvent> {
  const { criteria = { unjudged: "" }, start = "" } = run.build;
  if ("unjudged" in criteria) return { type: "result-graded", verdict: criteria };
  const work = await workSince(run, start);
  const verdict = await reviewResult(await judgeOf(run), work, criteria.texts);
  return { type: "result-graded", verdict };
}
