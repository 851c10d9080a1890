// Finds the build that a command means.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { type Build, nameOf } from "../engine/state.ts";

export interface Choice {
  /** The builds that the command could mean when it is given no name. */
  fits?(build: Build): boolean;
  /** What to say if none does. */
  none?: string;
  /** Set for a command that must not guess among several. The others take the newest. */
  verb?: string;
}

export function isCalled(build: Build, name: string): boolean {
  return [nameOf(build), String(build.number), build.published?.branch].includes(name);
}

/** `builds` is newest first. */
export function chooseBuild(
  { builds, problems }: { builds: Build[]; problems: string[] },
  name: string | undefined,
  { fits = () => true, none, verb }: Choice = {},
): Build {
  const found = builds.filter((build) => (name ? isCalled(build, name) : fits(build)));
  const [first] = found;
  if (!first) {
    if (problems.length > 0) throw new UserError(problems.join("\n"));
    if (name) throw new UserError(`There is no build "${plainLine(name, 60)}". See /build list.`);
    const start = "There is no build in this working tree. Start one: /build <request>.";
    throw new UserError(builds.length > 0 && none ? none : start);
  }
  if (name || !verb || found.length === 1) return first;
  throw new UserError(`Say which build: /build ${verb} ${found.map(nameOf).join(" | ")}.`);
}
