// One step or fix: a builder in a checkout of its own, and a commit of what it did.
import { find } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import type { Checkout } from "../checkouts/checkouts.ts";
import { changedFiles, commitStep, restoreWork } from "../checkouts/commit.ts";
import { replayCommit } from "../checkouts/replay.ts";
import { requestText } from "../engine/describe.ts";
import { answerOf, type Build, planOf, workOn } from "../engine/state.ts";
import type { ReadyTask, Task } from "../engine/tasks.ts";
import { Stuck } from "../errors.ts";
import type { RoleEvent } from "../models/deps.ts";
import { STEP_TOOL } from "../names.ts";
import { describeLeftOut } from "../repo/left-out.ts";
import { runBuilder } from "../session/builder.ts";
import type { BuilderJob } from "../session/types.ts";
import { type ActionDeps, limitsOf, runIn, sessionIn } from "./deps.ts";
import { saverOf } from "./saver.ts";

const COMMIT_TRIES = 3;
/** Only a sentence that begins so asks for a file to be committed: "never commit .env" does not. */
const ASKED_TO_COMMIT = /(?<=^|[.!?] |^- )commit (\S+?)[.,]?(?=\s|$)/gim;

/** The head, with the steps that the task needs on top. Undefined if those do not go together. */
async function baseFor({ repo, log }: ActionDeps, stack: Task[]): Promise<string | undefined> {
  const { build } = log;
  let base = build.head;
  for (const { id } of stack) {
    const commit = workOn(build, id).built?.commit;
    const replayed = commit ? await replayCommit(repo, build.opening.id, commit, base) : undefined;
    if (replayed?.kind === "conflict") return undefined;
    if (replayed?.kind === "applied") base = replayed.commit;
  }
  return base;
}

/** What the judge found in the plan and in accepted phases, which no fix round has answered. */
function openFindings({ revisions, progress }: Build): string[] {
  const accepted = progress.grades.slice(0, progress.phase).map((each) => each.at(-1));
  return [revisions.at(-1)?.review, ...accepted].flatMap((each) => answerOf(each)?.findings ?? []);
}

async function runToReport(
  deps: ActionDeps,
  checkout: Checkout,
  task: Task,
  done: Build["progress"]["done"],
  models: Set<string>,
): Promise<void> {
  const { log } = deps;
  const { opening, remarks, approval, baseline = [] } = log.build;
  const plan = planOf(log.build);
  if (!plan) return;
  const work = workOn(log.build, task.id);
  const saver = saverOf(checkout, work, (commit, actions) =>
    log.record({ type: "saved", task: task.id, commit, actions }),
  );

  function onEvent(event: RoleEvent): void {
    deps.onEvent(event);
    if (event.type === "used") models.add(event.model);
    if (event.type !== "called") return;
    if (event.changes) saver.changed(plainLine(event.text, 160));
    else if (!event.text.startsWith(STEP_TOOL)) saver.mayHaveChanged();
  }

  const job: BuilderJob = {
    task,
    plan,
    done,
    remarks,
    baseline,
    actions: work.actions,
    request: requestText(log.build),
    gates: approval?.gates ?? [],
    findings: openFindings(log.build),
    changed: work.saved ? await changedFiles(checkout) : [],
    refusal: work.refusals.at(-1),
    previousReport: opening.previous?.report,
    runCommand: (command) => runIn(deps, checkout, command),
    hasChanges: async () =>
      Boolean(await saver.flush()) || (await changedFiles(checkout)).length > 0,
  };
  const session = { ...sessionIn(deps, checkout), onEvent };
  const { notes, blocked } = await runBuilder(job, session).finally(() => {
    deps.activity.steer = undefined;
    return saver.flush();
  });
  if (blocked) throw new Stuck(`The builder cannot go on: ${notes}`);
  log.record({ type: "reported", task: task.id, notes });
}

/** False if a hook refused it. */
async function commit(
  deps: ActionDeps,
  checkout: Checkout,
  { id, title }: Task,
  models: string[],
): Promise<boolean> {
  const { ctx, log } = deps;
  const { notes = "", refusals } = workOn(log.build, id);
  // A hook may refuse every wording of ours, and the builder is then asked for one.
  const subject = refusals.length > 0 ? /^Message: *(.+)/i.exec(notes)?.[1] : undefined;
  const allow = [...requestText(log.build).matchAll(ASKED_TO_COMMIT)].flatMap(
    ([, path]) => path ?? [],
  );
  const message = { title, subject, body: subject ? undefined : notes, allow };
  const made = await commitStep(checkout, message, limitsOf(deps));
  if (made.kind === "refused") {
    deps.signal.throwIfAborted();
    log.record({ type: "commit-refused", task: id, output: made.output });
    if ((refusals.length + 1) % COMMIT_TRIES > 0) return false;
    throw new Stuck(`git refused the commit: ${plainLine(made.output, 400)}`);
  }
  if (made.leftOut.length > 0) say(ctx, describeLeftOut(made.leftOut));
  const leftOut = made.leftOut.map(({ path, reason }) => `${path} (${reason})`);
  const commit = made.kind === "committed" ? made.commit : undefined;
  log.record({ type: "built", task: id, commit, models, leftOut });
  return true;
}

export async function work(deps: ActionDeps, { task, stack }: ReadyTask): Promise<void> {
  const { pi, log, checkouts, signal } = deps;
  const stacked = stack.map(({ id, title }) => ({
    title,
    notes: workOn(log.build, id).notes ?? "",
  }));
  const done = [...log.build.progress.done, ...stacked];
  const base = await baseFor(deps, stack);
  if (!base) return log.record({ type: "conflicted", task: task.id });
  const checkout = await checkouts.take(base, signal);
  const models = new Set<string>();
  const rate = (passed: boolean): void => {
    for (const model of models) find(pi.events, "capacity")?.noteStep(model, passed);
  };
  try {
    const { saved } = workOn(log.build, task.id);
    if (saved && !(await restoreWork(checkout, saved)))
      return log.record({ type: "conflicted", task: task.id });
    do {
      if (workOn(log.build, task.id).notes === undefined)
        await runToReport(deps, checkout, task, done, models);
      signal.throwIfAborted();
    } while (!(await commit(deps, checkout, task, [...models])));
    rate(true);
  } catch (error) {
    if (error instanceof Stuck) rate(false);
    throw error;
  } finally {
    checkouts.release(checkout);
  }
}
