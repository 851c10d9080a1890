// A sandbox that is ready to build, and a scripted user for it.
import { chmodSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Admitted, Inference, Reply } from "@pi-thrift/simulator";
import type { Rpc } from "../rpc.ts";
import { createSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";
import { until } from "../until.ts";
import { GREETER, GREETER_FILES, GREETER_GATE, GREETER_REQUEST } from "./greeter.ts";
import { type Job, type Kind, kindOf, scriptedBuild } from "./script.ts";

export const ON_PLAIN = ["--model", "sim-plain/a"];
export const UNATTENDED = `/build --yes --gate "${GREETER_GATE}" ${GREETER_REQUEST}`;

const REPORT = /^Build (passed|failed|unverified|blocked|cancelled)/;

/** The greeter's repository, with the build engine alone unless the options say otherwise. */
export function buildBox(job: Partial<Job> = {}, options: SandboxOptions = {}): Promise<Sandbox> {
  const script = scriptedBuild({ ...GREETER, ...job });
  return createSandbox({ extensions: ["build-engine"], files: GREETER_FILES, script, ...options });
}

export function runBuild(box: Sandbox, line = UNATTENDED): ReturnType<Sandbox["run"]> {
  return box.run(...ON_PLAIN, "-p", line);
}

/** Types a line, and gives the report that it ends in. */
export async function reportAfter(pi: Rpc, line: string): Promise<string> {
  const earlier = pi.notices().length;
  await pi.send({ type: "prompt", message: line });
  return until(
    () =>
      pi
        .notices()
        .slice(earlier)
        .find((notice) => REPORT.test(notice)),
    () => `a report, after:\n${pi.notices().join("\n")}\n${pi.stderr()}`,
  );
}

/** Answers dialogs in order, and gives the list that their titles are added to. */
export function answerWith(pi: Rpc, ...answers: (string | boolean | undefined)[]): string[] {
  const titles: string[] = [];
  pi.onDialog = ({ title }) => answers[titles.push(title) - 1];
  return titles;
}

export function callsOf(box: Sandbox, kind: Kind): Inference[] {
  return box.simulator.calls.filter((call) => kindOf(call) === kind);
}

/** The greeter's branch. */
export const BRANCH = "build/greetings-and-farewells";

/** The subjects of a build's commits that are not on main, oldest first. */
export function subjects(box: Sandbox, branch = BRANCH): string[] {
  const log = box.git("log", "--reverse", "--format=%s", `main..${branch}`);
  return log.split("\n").filter(Boolean);
}

/** Puts another answer before the script's. Undefined leaves a request to the script. */
export function intercept(
  { simulator }: Sandbox,
  answer: (call: Admitted) => Reply | undefined | Promise<Reply | undefined>,
): void {
  const { script } = simulator;
  simulator.script = async (call) => (await answer(call)) ?? script(call);
}

export function installHook(box: Sandbox, name: string, body: string): void {
  box.write(`.git/hooks/${name}`, `#!/bin/sh\n${body}\n`);
  chmodSync(join(box.project, ".git/hooks", name), 0o755);
}

export function read(box: Sandbox, path: string): string {
  return readFileSync(resolve(box.project, path), "utf8");
}
