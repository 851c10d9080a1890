// /build check: tries for real everything that a long build will depend on.
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { ask } from "../models/ask.ts";
import { modelFor, ROLES, type Role } from "../models/roles.ts";
import { probeReplies, publish, serverOf } from "../phone/ntfy.ts";
import { approvedGates, rememberGates } from "../repo/approved-gates.ts";
import { requireBuildable, uncommitted } from "../repo/worktree.ts";
import { bullets, counted, gateLine } from "../words.ts";
import { tryGate } from "./building.ts";
import type { Setting } from "./run.ts";

interface Finding {
  mark: "✓" | "✗" | "–";
  text: string;
}

async function attempt(subject: string, trial: () => Promise<string>): Promise<Finding> {
  try {
    return { mark: "✓", text: `${subject}: ${await trial()}` };
  } catch (error) {
    return { mark: "✗", text: `${subject}: ${messageOf(error)}` };
  }
}

async function tryRepository({ repo }: Setting): Promise<string> {
  const { branch } = await requireBuildable(repo);
  const { length } = await uncommitted(repo);
  if (length > 0)
    throw new UserError(
      `uncommitted changes in ${counted(length, "path")} would stop an unattended build`,
    );
  return `clean, on ${branch ?? "a detached HEAD"}`;
}

async function tryRole(setting: Setting, role: Role): Promise<string> {
  const model = modelFor(setting, role);
  const messages = [{ role: "user" as const, content: "Reply with OK.", timestamp: Date.now() }];
  const reply = await ask(
    setting,
    model,
    { messages },
    { maxTokens: Math.min(256, model.maxTokens || 256) },
  );
  if ("action" in reply) throw new UserError(`${modelName(model)}: ${reply.why}`);
  return `${modelName(model)} answered`;
}

async function tryGates(setting: Setting): Promise<Finding[]> {
  const { ctx, config, repo, signal } = setting;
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
    const result = await tryGate(setting, command);
    findings.push({
      mark: result.status === "green" ? "✓" : "✗",
      text: `gate ${gateLine(result, [])}`,
    });
  }
  return findings.length > 0
    ? findings
    : [{ mark: "–", text: "gates: none are set, so the planner will propose them" }];
}

async function tryPhone({ config: { notify }, token, signal }: Setting): Promise<Finding[]> {
  const { topic, replyTopic } = notify;
  if (!topic) return [{ mark: "–", text: "push: no topic is set" }];
  const pushed = await attempt("push", async () => {
    const push = {
      title: "Build check",
      message: "Pushes reach this phone.",
      tags: ["bell"],
      priority: 3,
    };
    await publish(serverOf(notify, token), topic, push, signal);
    return "sent";
  });
  if (!replyTopic) return [pushed];
  const replies = await attempt("buttons", async () => {
    await probeReplies(serverOf(notify, token), replyTopic, signal);
    return "a reply can be sent and read";
  });
  return [pushed, replies];
}

export async function checkSetup(setting: Setting): Promise<{ ok: boolean; text: string }> {
  const findings = [await attempt("repository", () => tryRepository(setting))];
  for (const role of ROLES) findings.push(await attempt(role, () => tryRole(setting, role)));
  findings.push(...(await tryGates(setting)), ...(await tryPhone(setting)));
  const ok = findings.every(({ mark }) => mark !== "✗");
  const lines = findings.map(({ mark, text }) => `${mark} ${text}`);
  return { ok, text: [ok ? "Ready to build." : "Not ready to build.", ...lines].join("\n") };
}
