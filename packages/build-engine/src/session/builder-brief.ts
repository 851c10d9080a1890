// All that a builder's conversation starts with.
import { plainLine } from "@pi-thrift/extension-kit";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { bullets, gateLine, section } from "../engine/describe.ts";
import { stepsOf } from "../engine/plan.ts";
import { STEP_TOOL } from "../names.ts";
import { excerptsOf, type NamedFile } from "./excerpts.ts";
import { join, MAX_BACKGROUND_TOKENS, share } from "./sections.ts";
import type { BuilderJob } from "./types.ts";

const MAX_EXCERPT_TOKENS = 16_000;

function redBefore({ baseline }: BuilderJob): string[] {
  return baseline.filter(({ status }) => status !== "green").map(({ command }) => command);
}

function describeTask(job: BuilderJob, tokens: number): string {
  const { task, plan } = job;
  if ("step" in task) {
    const { detail, serves, check } = task.step;
    const served = plan.requirements.filter(({ id }) => serves.includes(id));
    const serving = clip(bullets(served.map(({ text }) => text)), tokens / 4);
    return [detail, `It serves:\n${serving}`, `Check: ${check}`].filter(Boolean).join("\n");
  }
  const { findings, gates } = task.fix;
  const failures = gates.map(
    (gate) => `${gateLine(gate, redBefore(job))}\n${clip(gate.output, tokens / 3 / gates.length)}`,
  );
  const rule = "Fix the cause, within what the request covers. Do not weaken a test or a gate.";
  return join([clip(bullets(findings), tokens / 3), ...failures, rule]);
}

function howToFinish({ task }: BuilderJob): string {
  const command = "step" in task && task.step.command;
  return [
    `Do this task alone, then call ${STEP_TOOL}.`,
    command && `It runs \`${command}\` and tells you if that fails, so do not run that yourself.`,
    `Requests are scarce: send calls together in one reply, such as all your edits and then ${STEP_TOOL}.`,
    "Use relative paths. Do not commit: that is done for you. No one is there to answer questions.",
  ]
    .filter(Boolean)
    .join(" ");
}

function describeGates({ gates, baseline }: BuilderJob): string {
  const lines = gates.map((command) => {
    const before = baseline.find((result) => result.command === command);
    return before ? `${gateLine(before, [])} before the build` : command;
  });
  return bullets(lines);
}

/** What is still to come, so that the builder leaves it alone. */
function otherSteps({ plan, task, done }: BuilderJob): string {
  const known = new Set([task, ...done].map(({ title }) => title));
  return bullets(stepsOf(plan).flatMap(({ title }) => (known.has(title) ? [] : title)));
}

export function builderBrief(job: BuilderJob, files: NamedFile[], tokens: number): string {
  const { task, refusal } = job;
  const kept = join([
    section(`Your task: ${task.title}`, describeTask(job, tokens)),
    section(
      "The commit was refused. Put this right",
      refusal
        ? `${clip(refusal, tokens / 4)}\nIf the fault is in the message, give as your notes "Message: " and one line that will do.`
        : "",
    ),
    howToFinish(job),
  ]);
  const notes = job.done.toReversed().map(({ title, notes }) => `${title}: ${plainLine(notes)}`);
  const part = (fraction: number): number => Math.min(tokens * fraction, MAX_BACKGROUND_TOKENS);
  const [said, did, dirty, request, findings, gates, assumed, earlier, others, previous, text] =
    share(tokens - cautiousTokens(kept) - 10, [
      ["The user added, newest first", bullets(job.remarks.toReversed()), tokens / 4],
      [
        "Already done for this task before an interruption. Do not repeat it",
        bullets(job.actions),
        tokens / 5,
      ],
      ["Files already changed for this task", bullets(job.changed), tokens / 10],
      ["The request", job.request, tokens * (files.length > 0 ? 0.3 : 0.6)],
      ["The judge's open findings", bullets(job.findings), part(0.1)],
      ["Gates, which are run for you after the phase", describeGates(job), part(0.1)],
      ["The plan assumes", bullets(job.plan.assumptions), part(0.1)],
      ["Notes from earlier steps, newest first", bullets(notes), part(0.12)],
      ["Steps that are left to others", otherSteps(job), part(0.05)],
      ["The report of the build that this one continues", job.previousReport ?? "", part(0.08)],
      [
        "The files as you find them. Edit from this text, without reading it again",
        (room) => excerptsOf(files, room),
        MAX_EXCERPT_TOKENS,
      ],
    ]);
  const background = [request, previous, assumed, gates, earlier, others, findings];
  return join(["# One step of a build", ...background, text, said, dirty, did, kept]);
}
