// The judge's four jobs: the plan, a phase, the requirements and the result.
import { posix } from "node:path";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import * as v from "valibot";
import type { BuildEvent, Changes } from "../engine/events.ts";
import type { Plan } from "../engine/plan.ts";
import type { RoleDeps } from "../models/deps.ts";
import { diffBetween, type FileDiff } from "../repo/diff.ts";
import { type BuildRepo, tryGit } from "../repo/git.ts";
import { askJudge, type JudgeClient, JudgeFailed } from "./client.ts";
import {
  CriteriaAnswer,
  combineFindings,
  combineReviews,
  criteriaQuestion,
  phaseQuestion,
  planQuestion,
  ReviewAnswer,
  resultAnswer,
  resultQuestion,
} from "./questions.ts";
import { splitDiff } from "./split.ts";
import { measure, wordsOfGates } from "./tampering.ts";

const MIN_PART_TOKENS = 300;
const Manifest = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ scripts: v.record(v.string(), v.string()) }),
);

/** The diffs of each later phase and fix round, which the whole diff nets out. */
async function laterDiffs({ repo, build }: BuildRepo, from: string): Promise<FileDiff[]> {
  const checked = build.undoable
    .filter(({ progress }) => progress.gates && [build.start, progress.phaseStart].includes(from))
    .map(({ head }) => head);
  const diffs: FileDiff[][] = [];
  for (const [at, head] of checked.entries()) {
    if (head !== from) diffs.push(await diffBetween(repo, head, checked[at + 1] ?? build.head));
  }
  return diffs.flat();
}

/** The diff from a commit to the build's latest, and what stands out in it. */
export async function changesSince(
  { repo, build }: BuildRepo,
  from: string,
): Promise<{ files: FileDiff[]; changes: Changes }> {
  const { folder } = build.opening;
  const [files, later, { stdout }] = await Promise.all([
    diffBetween(repo, from, build.head),
    laterDiffs({ repo, build }, from),
    tryGit(repo, ["cat-file", "blob", `${from}:${folder}package.json`]),
  ]);
  const manifest = v.safeParse(Manifest, stdout.trim());
  const words = wordsOfGates(
    build.approval?.gates ?? [],
    manifest.success ? manifest.output.scripts : {},
  );
  const named = new Set([...words].map((word) => posix.join(folder, word)));
  return { files, changes: measure(files, named, later) };
}

async function askByPart<Answer>(
  { display }: RoleDeps,
  client: JudgeClient,
  question: string,
  files: FileDiff[],
  form: v.GenericSchema<unknown, Answer>,
): Promise<Answer[]> {
  const room = client.tokens - cautiousTokens(question) - 20;
  if (room < MIN_PART_TOKENS)
    throw new JudgeFailed("The judge's budget leaves no room for the diff.");
  const masked: FileDiff[] = [];
  for (const file of files) masked.push({ ...file, patch: await client.mask(file.patch) });
  const parts = splitDiff(masked, room);
  const answers: Answer[] = [];
  for (const [at, part] of parts.entries()) {
    const which = parts.length > 1 ? `part ${at + 1} of ${parts.length}` : "whole";
    if (parts.length > 1) display.detail(which);
    answers.push(await client.ask(`${question}\n\n## The diff, ${which}\n${part}`, form));
  }
  return answers;
}

export async function gradePlan(run: RoleDeps, plan: Plan): Promise<BuildEvent> {
  const review = await askJudge(run, async ({ ask, tokens }) =>
    combineReviews([await ask(planQuestion(run.build, plan, tokens), ReviewAnswer)]),
  );
  return { type: "plan-graded", review };
}

export async function gradePhase(
  run: RoleDeps & BuildRepo,
  phase: Plan["phases"][number],
): Promise<BuildEvent> {
  const { files, changes } = await changesSince(run, run.build.progress.phaseStart);
  const review = await askJudge(run, async (client) => {
    const question = phaseQuestion(run.build, phase, changes.warnings, client.tokens);
    return combineReviews(await askByPart(run, client, question, files, ReviewAnswer));
  });
  return { type: "phase-graded", review };
}

export async function listCriteria(run: RoleDeps): Promise<BuildEvent> {
  const criteria = await askJudge(run, async ({ ask }) => {
    for (;;) {
      const { remarks } = run.build;
      const { requirements } = await ask(criteriaQuestion(run.build), CriteriaAnswer);
      // What the user typed meanwhile belongs in the list.
      if (run.build.remarks === remarks) return { texts: requirements };
    }
  });
  return { type: "criteria-listed", criteria };
}

export async function gradeResult(run: RoleDeps & BuildRepo): Promise<BuildEvent> {
  const { criteria = { unjudged: "" }, start = "" } = run.build;
  if ("unjudged" in criteria) return { type: "result-graded", verdict: criteria };
  const { files, changes } = await changesSince(run, start);
  const { texts } = criteria;
  const verdict = await askJudge(run, async (client) => {
    const question = resultQuestion(run.build, texts, changes.warnings, client.tokens);
    return combineFindings(
      texts,
      await askByPart(run, client, question, files, resultAnswer(texts.length)),
    );
  });
  return { type: "result-graded", verdict };
}
