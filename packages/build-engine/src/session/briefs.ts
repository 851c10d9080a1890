// What the planner and the builder are told. Each brief is all that its conversation starts with.
import { plainLine } from "@pi-thrift/extension-kit";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { bullets, gateLine, requestText, section } from "../engine/describe.ts";
import type { Task } from "../engine/next.ts";
import { type Build, planOf } from "../engine/state.ts";
import { PLAN_TOOL, STEP_TOOL } from "../names.ts";

/** However large the budget, a brief stays small: it is sent again with every request. */
const MAX_BACKGROUND_TOKENS = 1_000;

/** Gives the room to sections in order, so that the last is the first to be cut. */
function share(tokens: number, wanted: [heading: string, body: string, most?: number][]): string[] {
  let room = tokens;
  return wanted.map(([heading, body, most = room]) => {
    const text = section(heading, clip(body, Math.min(room - cautiousTokens(heading) - 3, most)));
    room -= cautiousTokens(text) + 1;
    return text;
  });
}

function join(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function plannerBrief(build: Build, files: string[], tokens: number): string {
  const { replan, opening } = build;
  const gates = opening.gates
    ? `The gates are set (${opening.gates.commands.join("; ") || "none"}), so propose none.`
    : "As gates, propose this repository's own test, lint and type commands, if it has any.";
  const task = [
    "# Plan this request",
    `Look through the repository as far as you need, then call ${PLAN_TOOL}. Change nothing.`,
    "Quote each separate thing that the user asks for as a requirement, in their own words. Each step is one commit, made by a builder who sees only that step: name the files, and say how to check it. The gates must pass after every phase.",
    `${gates} List what you assume, and what only a person can verify.`,
  ].join("\n");
  const again =
    replan &&
    ("change" in replan
      ? section("The user wants the plan changed", `${replan.change}\nKeep the rest word for word.`)
      : section("The judge found gaps in your last plan. Close them", bullets(replan.gaps)));
  // A plan made from half a request would be wrong, so the request is never cut here.
  const fixed = join([task, section("The request", requestText(build))]);
  const last = planOf(build);
  const rest = share(tokens - cautiousTokens(fixed + (again ?? "")), [
    ["Your last plan", last ? JSON.stringify(last) : ""],
    [
      "The report of the build that this one continues",
      opening.previous?.report ?? "",
      MAX_BACKGROUND_TOKENS,
    ],
    ["Files", files.join("\n"), MAX_BACKGROUND_TOKENS],
  ]);
  return join([fixed, ...rest, again]);
}

/** Only the current phase is spelled out, from the step before this one. */
function outline(build: Build): string {
  const { phase: current, step: now } = build.progress;
  const lines = planOf(build)?.phases.flatMap(({ title, steps }, at) => {
    if (at !== current) return [`${at + 1}. ${title}${at < current ? " (done)" : ""}`];
    const marked = steps.map(
      (step, index) =>
        `   - ${step.title}${index < now ? " (done)" : index === now ? " (now)" : ""}`,
    );
    return [`${at + 1}. ${title}`, ...marked.slice(Math.max(0, now - 1))];
  });
  return lines?.slice(Math.max(0, current - 3)).join("\n") ?? "";
}

function tail(text: string, tokens: number): string {
  return text.slice(-Math.max(200, Math.floor(tokens * 2))).toWellFormed();
}

function describeTask(build: Build, task: Task, tokens: number): string {
  if ("step" in task) {
    const { detail, serves, check } = task.step;
    const served = planOf(build)?.requirements.filter(({ id }) => serves.includes(id)) ?? [];
    const serving = clip(bullets(served.map(({ text }) => text)), tokens / 4);
    return [detail, `It serves:\n${serving}`, `Check: ${check}`].filter(Boolean).join("\n");
  }
  const { findings, gates } = task.fix;
  const failures = gates.map(
    (gate) =>
      `${gateLine(gate, build.progress.neverGreen)}\n${tail(gate.output, tokens / 2 / gates.length)}`,
  );
  const rule = "Fix the cause, within what the request covers. Do not weaken a test or a gate.";
  return join([clip(bullets(findings), tokens / 2), ...failures, rule]);
}

/** `changed` has the files that are changed already, when the step is taken up again. */
export function builderBrief(build: Build, task: Task, changed: string[], tokens: number): string {
  const { work, progress, opening, remarks } = build;
  const refusal = work.refusals.at(-1);
  const kept = join([
    section(`Your task: ${task.title}`, describeTask(build, task, tokens)),
    section(
      "The commit was refused. Put this right",
      refusal
        ? `${tail(refusal, tokens / 4)}\nIf the fault is in the message, give as your notes "Message: " and one line that will do.`
        : "",
    ),
    `Do this task alone, and check it. Then call ${STEP_TOOL}. Do not commit or switch branches: that is done for you. No one is there to answer questions.`,
  ]);
  const notes = progress.done
    .toReversed()
    .map(({ title, notes }) => `${title}: ${plainLine(notes)}`);
  const [said, did, dirty, request, plan, earlier, previous] = share(
    tokens - cautiousTokens(kept),
    [
      ["The user added, newest first", bullets(remarks.toReversed()), tokens / 4],
      [
        "Already done for this task before an interruption. Do not repeat it",
        bullets(work.actions),
        tokens / 5,
      ],
      ["Files already changed for this task", bullets(changed), tokens / 10],
      ["The request", opening.request],
      ["The plan", outline(build), MAX_BACKGROUND_TOKENS / 2],
      ["Notes from earlier steps, newest first", bullets(notes), MAX_BACKGROUND_TOKENS],
      [
        "The report of the build that this one continues",
        opening.previous?.report ?? "",
        MAX_BACKGROUND_TOKENS / 2,
      ],
    ],
  );
  return join(["# One step of a build", request, previous, plan, earlier, said, dirty, did, kept]);
}
