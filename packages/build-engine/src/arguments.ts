// Reads what follows /build.
import { UserError } from "@pi-thrift/core";
import { check } from "@pi-thrift/extension-kit/check";
import { Gates } from "./engine/plan.ts";
import { VERBS } from "./names.ts";

const MAX_REQUEST_LENGTH = 20_000;
const OPTION = /^(?:--yes|--gate(?:=|\s+)(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"'-]\S*)))(?:\s+|$)/;

export interface NewBuild {
  verb: "start";
  request: string;
  yes: boolean;
  gates: string[];
}

export type BuildCommand =
  NewBuild | { verb: "resume"; yes: boolean } | { verb: (typeof VERBS)[number] };

export function newBuild(request: string, yes = false, gates: string[] = []): NewBuild {
  if (request === "") throw new UserError("Say what to build: /build <request>.");
  if (request.length > MAX_REQUEST_LENGTH) {
    throw new UserError(
      "The request is over the limit of 20,000 characters. Put the detail in a file, and name it.",
    );
  }
  const checked = check(Gates, gates);
  if (!checked.ok) throw new UserError(`--gate: ${checked.problem}.`);
  return { verb: "start", request, yes, gates: checked.value };
}

/** A verb counts only when it stands alone: "check the parser for leaks" is a request. */
export function parseArguments(args: string): BuildCommand {
  const verb = VERBS.find((each) => each === (args || "status"));
  if (verb) return { verb };
  if (/^(resume(\s+--yes)?|--yes\s+resume)$/.test(args)) {
    return { verb: "resume", yes: args.includes("--yes") };
  }
  let rest = args;
  let yes = false;
  const gates: string[] = [];
  for (let found = OPTION.exec(rest); found; found = OPTION.exec(rest)) {
    const gate = found[1]?.replace(/\\(["\\])/g, "$1") ?? found[2] ?? found[3];
    if (gate === undefined) yes = true;
    else gates.push(gate);
    rest = rest.slice(found[0].length);
  }
  if (/^(resume\s+)?--\S|^resume$/.test(rest) || VERBS.some((each) => each === rest)) {
    throw new UserError(
      'Expected /build [--yes] [--gate "COMMAND"]… <request>. See /build --help.',
    );
  }
  return newBuild(rest.replace(/^--(\s+|$)/, ""), yes, gates);
}
