// /build check: tries for real everything that a long build will depend on.
import { messageOf, modelName, UserError } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { bullets, gateLine } from "../engine/describe.ts";
import { ask } from "../models/ask.ts";
import { modelFor, ROLES, type Role } from "../models/roles.ts";
import { probeReplies, publish, serverOf } from "../phone/ntfy.ts";
import { approvedGates, rememberGates } from "../repo/approved-gates.ts";
import { requireBuildable, uncommitted } from "../repo/worktree.ts";
import { tryGate } from "./building.ts";
import type { BuildDeps } from "./deps.ts";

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

async function tryRepository({ repo }: BuildDeps): Promise<string> {
  const { branch } = await requireBuildable(repo);
  const { length } = await uncommitted(repo);
  if (length > 0)
    throw new UserError(
      `uncommitted changes in ${plural(length, "path")} would stop an unattended build`,
    );
  return `clean, on ${branch ?? "a detached HEAD"}`;
}

async function tryRole(deps: BuildDeps, role: Role): Promise<string> {
  const model = modelFor(deps, role);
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

async function tryGates(deps: BuildDeps): Promise<Finding[]> {
  const { ctx, config, repo, signal } = deps;
  const theirs = config.projectGates ?? [];
  const approved = approvedGates(repo.stateDir);
  if (theirs.some((gate) => !approved.includes(gate))) {
    const agreed =
      ctx.hasUI && (await ctx.ui.confirm("Run this project's gates?", bullets(theirs), { signal }));
    if (!agreed)
      return [{ mark: "✗", text: "gates: the project's are not approved, so they were not run" }];
    await rememberGates(repo.stateDir, theirs);
  }
  const findings: Finding[] = [];
  for (const command of theirs.length > 0 ? theirs : (config.gates ?? [])) {
    const result = await tryGate(deps, command);
    findings.push({
      mark: result.status === "green" ? "✓" : "✗",
      text: `gate ${gateLine(result, [])}`,
    });
  }
  return findings.length > 0
    ? findings
    : [{ mark: "–", text: "gates: none are set, so the planner will propose them" }];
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

export async function checkSetup(deps: BuildDeps): Promise<{ ok: boolean; text: string }> {
  const findings = [await tryOne("repository", () => tryRepository(deps))];
  for (const role of ROLES) findings.push(await tryOne(role, () => tryRole(deps, role)));
  findings.push(...(await tryGates(deps)), ...(await tryPhone(deps)));
  const ok = findings.every(({ mark }) => mark !== "✗");
  const lines = findings.map(({ mark, text }) => `${mark} ${text}`);
  return { ok, text: [ok ? "Ready to build." : "Not ready to build.", ...lines].join("\n") };
}
