// /build steer and /build watch: the ways to reach a step while it runs.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { nameOf } from "../engine/state.ts";
import type { Activity } from "../screens/display.ts";
import { watch } from "../screens/watch.ts";
import type { Builds, RunningBuild } from "./builds.ts";
import { isCalled } from "./choose.ts";

const MAX_REMARK_LENGTH = 4_000;
const STEP_NUMBER = /^\d+\.\d+$/;

/** A build of this session: the one that is named, or the only one. */
export function runningBuild(builds: Builds, verb: string, name?: string): RunningBuild {
  const all = [...builds.running.values()];
  const [first, ...others] = name ? all.filter(({ log }) => isCalled(log.build, name)) : all;
  const which = name ? ` called "${plainLine(name, 60)}"` : "";
  if (!first) throw new UserError(`No build${which} is running in this session.`);
  if (others.length === 0) return first;
  const names = all.map(({ log }) => nameOf(log.build)).join(" | ");
  throw new UserError(`Say which build: /build ${verb} ${names}.`);
}

function stepOf({ display }: RunningBuild, id: string): Activity {
  const found = display.activities.find(({ task }) => task === id);
  if (!found) throw new UserError(`Step ${id} is not running. See /build status.`);
  return found;
}

/** The words become part of the request, so that later steps and the judge know of them. */
function tell(ctx: ExtensionContext, build: RunningBuild, text: string, only?: Activity): void {
  if (text === "") throw new UserError("Say what to tell the build: /build steer <text>.");
  if (text.length > MAX_REMARK_LENGTH)
    throw new UserError("That is over the limit of 4,000 characters for steering a build.");
  const { log, display, ended } = build;
  if (ended.aborted) throw new UserError("The build has stopped, so it was not told.");
  const isStep = only?.task !== undefined;
  log.record({ type: "said", text: isStep ? `For ${only.label}: ${text}` : text });
  for (const activity of only ? [only] : display.activities)
    activity.steer?.(`The user says: ${text}`);
  say(ctx, `Passed on to ${isStep ? only.label : "the build"}: ${plainLine(text, 200)}`);
}

function firstWord(text: string): [string, string] {
  const [word = ""] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}

/** `args` is "[build] [step] text". */
export function steer(ctx: ExtensionContext, builds: Builds, args: string): void {
  const [name, afterName] = firstWord(args);
  // With one build, a number at the start is part of what is said.
  const mayBeName = builds.running.size > 1 || !/^\d+$/.test(name);
  const isNamed = mayBeName && builds.running.values().some(({ log }) => isCalled(log.build, name));
  const build = runningBuild(builds, "steer", isNamed ? name : undefined);
  const text = isNamed ? afterName : args;
  const [step, afterStep] = firstWord(text);
  if (STEP_NUMBER.test(step)) tell(ctx, build, afterStep, stepOf(build, step));
  else tell(ctx, build, text);
}

/** `name` is a build's, or a step's number. */
export async function watchBuild(
  ctx: ExtensionContext,
  builds: Builds,
  name: string | undefined,
): Promise<void> {
  const step = name && STEP_NUMBER.test(name) ? name : undefined;
  const build = runningBuild(builds, "watch", step ? undefined : name);
  let shown = step ? stepOf(build, step) : undefined;
  for (;;) {
    const signal = AbortSignal.any([build.ended, builds.untilDialog()]);
    shown = await watch(ctx, build.display, shown, signal);
    if (!shown) return;
    const ask = (): Promise<string | undefined> => ctx.ui.input(`Tell ${shown?.label}`);
    const text = (await builds.dialog(ask, build.ended).catch(() => undefined))?.trim();
    if (text) tell(ctx, build, text, shown);
  }
}
