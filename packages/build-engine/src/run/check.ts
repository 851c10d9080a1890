// /build check: tries for real everything that a long build will depend on.
import { messageOf, modelName, UserError } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { forgetBuild } from "../checkouts/checkouts.ts";
import { requireCommittable } from "../checkouts/preflight.ts";
import { bullets, gateLine } from "../engine/describe.ts";
import { ask } from "../models/ask.ts";
import { ROLES, type Role } from "../models/roles.ts";
import { followRole } from "../models/waterfall.ts";
import { probeReplies, publish, serverOf } from "../phone/ntfy.ts";
import { rememberGates } from "../repo/approved-gates.ts";
import { positionOf, uncommitted } from "../repo/worktree.ts";
import { mayRun } from "./base.ts";
import { type BuildDeps, checkoutsFor, limitsOf, runIn } from "./deps.ts";

interface Finding {
  mark: "✓" | "✗" | "–";
  text: string;
}

async function tryOne(subject: string, trial: () => Promise<string>): Promise<Finding> {
  try {
    return { mark: "✓", text: `${subject}: ${await trial()}` };
  } catch (error) {
    return { mark: "✗", text: `${subject}: ${messageOf(error)}` };
  }
}

async function tryRepository(deps: BuildDeps): Promise<string> {
  const { branch } = await requireCommittable(deps.repo, limitsOf(deps));
  const { length } = await uncommitted(deps.repo);
  const state = length > 0 ? `uncommitted changes in ${plural(length, "path")}` : "clean";
  return `${state}, on ${branch ?? "a detached HEAD"}`;
}

async function tryRole(deps: BuildDeps, role: Role): Promise<string> {
  const route = await followRole(deps, role, () => {}).route();
  if (route.kind !== "send") throw new UserError(route.why);
  const { model } = route;
  const messages = [{ role: "user" as const, content: "Reply with OK.", timestamp: Date.now() }];
  const reply = await ask(
    deps,
    model,
    { messages },
    { maxTokens: Math.min(256, model.maxTokens || 256) },
  );
  if ("action" in reply) throw new UserError(`${modelName(model)}: ${reply.why}`);
  return `${modelName(model)} answered`;
}

async function tryGates(deps: BuildDeps, id: string): Promise<Finding[]> {
  const { ctx, config, repo, signal, dialog } = deps;
  const { projectGates = [], projectSetup = [] } = config;
  const theirs = [...projectSetup, ...projectGates];
  if (!mayRun(repo, { commands: theirs, from: "project" })) {
    const confirm = (): Promise<boolean> =>
      ctx.ui.confirm("Run this project's gates?", bullets(theirs), { signal });
    if (!ctx.hasUI || !(await dialog(confirm)))
      return [{ mark: "✗", text: "gates: the project's are not approved, so they were not run" }];
    await rememberGates(repo.stateDir, theirs);
  }
  const gates = projectGates.length > 0 ? projectGates : (config.gates ?? []);
  if (gates.length === 0)
    return [{ mark: "–", text: "gates: none are set, so the planner will propose them" }];
  const checkouts = checkoutsFor(
    deps,
    id,
    projectSetup.length > 0 ? projectSetup : (config.setup ?? []),
  );
  try {
    const checkout = await checkouts.takeClean((await positionOf(repo)).head, signal);
    const findings: Finding[] = [];
    for (const command of gates) {
      const result = await runIn(deps, checkout, command);
      const mark = result.status === "green" ? "✓" : "✗";
      findings.push({ mark, text: `gate ${gateLine(result, [])}` });
    }
    return findings;
  } catch (error) {
    return [{ mark: "✗", text: `gates: ${messageOf(error)}` }];
  } finally {
    await checkouts.close();
    await forgetBuild(repo, id);
  }
}

async function tryPhone({ config: { notify }, signal }: BuildDeps): Promise<Finding[]> {
  const { topic, replyTopic } = notify;
  if (!topic) return [{ mark: "–", text: "push: no topic is set" }];
  const pushed = await tryOne("push", async () => {
    const push = {
      title: "Build check",
      message: "Pushes reach this phone.",
      tags: ["bell"],
      priority: 3,
    };
    await publish(serverOf(notify), topic, push, signal);
    return "sent";
  });
  if (!replyTopic) return [pushed];
  const replies = await tryOne("buttons", async () => {
    await probeReplies(serverOf(notify), replyTopic, signal);
    return "a reply can be sent and read";
  });
  return [pushed, replies];
}

/** `id` is the locked name under which its checkout is made. */
export async function checkSetup(
  deps: BuildDeps,
  id: string,
): Promise<{ ok: boolean; text: string }> {
  const findings = [await tryOne("repository", () => tryRepository(deps))];
  for (const role of ROLES) findings.push(await tryOne(role, () => tryRole(deps, role)));
  findings.push(...(await tryGates(deps, id)), ...(await tryPhone(deps)));
  const ok = findings.every(({ mark }) => mark !== "✗");
  const lines = findings.map(({ mark, text }) => `${mark} ${text}`);
  return { ok, text: [ok ? "Ready to build." : "Not ready to build.", ...lines].join("\n") };
}
