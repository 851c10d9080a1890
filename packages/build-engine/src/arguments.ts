// Reads what follows /build.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { check } from "@pi-thrift/extension-kit/check";
import { Gates } from "./engine/plan.ts";
import { VERBS } from "./names.ts";

const MAX_REQUEST_LENGTH = 20_000;
const OPTION = /^(?:--yes|--gate(?:=|\s+)(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"'-]\S*)))(?:\s+|$)/;
/** Languages that are written without spaces have whole requests in one run of letters. */
const LONE_WORD = /^[\p{Script=Latin}\p{N}\p{P}]{1,100}$/u;
const TAKES_NO_NAME = ["list", "check"];
const USAGE = 'Expected /build [--yes] [--gate "COMMAND"]… <request>. See /build --help.';

export interface NewBuild {
  verb: "start";
  request: string;
  yes: boolean;
  gates: string[];
}

export type BuildCommand =
  | NewBuild
  | { verb: "resume"; yes: boolean; name?: string }
  | { verb: "steer"; text: string }
  | { verb: (typeof VERBS)[number]; name?: string };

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

/** A verb counts only alone or before one name: "merge the two parsers" is a request. */
function parseVerb(args: string): BuildCommand | undefined {
  const words = args.split(/\s+/);
  if (words[0] === "steer") {
    const text = args.slice("steer".length).trim();
    if (text === "") throw new UserError("Say what to tell the build: /build steer <text>.");
    return { verb: "steer", text };
  }
  const [first, name, ...more] = words.filter((word) => word !== "--yes");
  const yes = words.includes("--yes");
  if (more.length > 0) return undefined;
  const verb = first === "resume" ? first : VERBS.find((each) => each === first);
  if (!verb || (name && TAKES_NO_NAME.includes(verb) && !name.startsWith("-"))) return undefined;
  if (name?.startsWith("-") || (yes && verb !== "resume")) throw new UserError(USAGE);
  return verb === "resume" ? { verb, yes, name } : { verb, name };
}

export function parseArguments(args: string): BuildCommand {
  const command = parseVerb(args || "status");
  if (command) return command;
  let rest = args;
  let yes = false;
  const gates: string[] = [];
  for (let found = OPTION.exec(rest); found; found = OPTION.exec(rest)) {
    const gate = found[1]?.replace(/\\(["\\])/g, "$1") ?? found[2] ?? found[3];
    if (gate === undefined) yes = true;
    else gates.push(gate);
    rest = rest.slice(found[0].length);
  }
  if (/^(resume\s+)?--\S/.test(rest) || parseVerb(rest)) throw new UserError(USAGE);
  if (LONE_WORD.test(rest)) {
    const verbs = [...VERBS, "resume", "steer"].toSorted().join(", ");
    throw new UserError(
      `"${plainLine(rest, 40)}" is not one of /build's commands: ${verbs}. To start a build, say what you want in a sentence.`,
    );
  }
  return newBuild(rest.replace(/^--(\s+|$)/, ""), yes, gates);
}
