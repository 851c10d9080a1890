// What to tell a user who starts Pi where a build was left unfinished.
import { plainLine } from "@pi-thrift/extension-kit";
import { sweepCheckouts } from "../checkouts/location.ts";
import { isOver, pending } from "../engine/next.ts";
import { findRepo } from "../repo/git.ts";
import { buildsIn } from "../repo/log.ts";

export async function reminder(cwd: string): Promise<string | undefined> {
  const repo = await findRepo(cwd);
  const unfinished = buildsIn(repo.stateDir).builds.filter((build) => !isOver(build));
  const [build] = unfinished;
  if (!build) return undefined;
  await sweepCheckouts(repo);
  if (unfinished.length > 1) return `${unfinished.length} builds are unfinished. See /build list.`;
  const isWaiting = pending(build)[0]?.kind === "approve";
  const state = isWaiting ? "has a plan waiting for approval" : "is unfinished";
  return `The build "${plainLine(build.opening.request, 60)}" ${state}. See /build status, or go on with /build resume.`;
}
