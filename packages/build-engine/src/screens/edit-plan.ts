// Lets the user edit the plan as a file. The draft stays on disk until the plan is approved or cancelled.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type ExtensionContext, SettingsManager } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core";
import type { Checked } from "@pi-thrift/extension-kit/check";
import { parseJsonc } from "@pi-thrift/extension-kit/jsonc";
import type { Plan } from "../engine/plan.ts";
import { readPlan } from "../engine/read-plan.ts";
import { findRepo } from "../repo/git.ts";
import type { PlanView } from "./plan.ts";

const HELP = `// Save and close to see the plan again. Nothing runs until you approve it.
// A step may have "files", "after" (titles of earlier steps in its phase) and "command".
`;

export async function draftPath(ctx: ExtensionContext, view: PlanView): Promise<string> {
  const { stateDir } = await findRepo(ctx.cwd);
  return join(
    stateDir,
    "drafts",
    `build-${view.opening.id}`,
    `plan-${view.revisions.length}.jsonc`,
  );
}

/** The plan's schema forgives a model its extra keys. A person's is a typing error. */
function unknownKeys(typed: unknown, kept: unknown, path = ""): string[] {
  if (typeof typed !== "object" || typeof kept !== "object" || !typed || !kept) return [];
  return Object.entries(typed).flatMap(([key, value]) =>
    key in kept || !value || Array.isArray(typed)
      ? unknownKeys(value, Object(kept)[key], `${path}${key}.`)
      : `"${path}${key}"`,
  );
}

function readDraft(text: string): Checked<Plan> {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const read = readPlan(parsed.value);
  if (!read.ok) return { ok: false, problem: read.problems.join("; ") };
  const unknown = unknownKeys(parsed.value, read.plan).map((key) => `${key} is not a known key`);
  return unknown.length > 0
    ? { ok: false, problem: unknown.join("; ") }
    : { ok: true, value: read.plan };
}

/** Gives the terminal to the editor. Resolves to what went wrong, if anything did. */
function runEditor(ctx: ExtensionContext, path: string): Promise<string | undefined> {
  const isWindows = process.platform === "win32";
  // Never the project's setting, which is a stranger's command.
  const editor =
    SettingsManager.create(ctx.cwd).getGlobalSettings().externalEditor ||
    process.env.VISUAL ||
    process.env.EDITOR ||
    (isWindows ? "notepad" : "nano");
  async function edit(): Promise<string | undefined> {
    // Through a shell, as git does, since the variable may hold arguments and quotes.
    const child = isWindows
      ? spawn(`${editor} "${path}"`, { stdio: "inherit", shell: true })
      : spawn("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: "inherit" });
    const [code] = await once(child, "close");
    if (code === 127) return `the editor, ${editor}, was not found. Set $EDITOR`;
    return code === 0 ? undefined : `${editor} ended with an error`;
  }
  return ctx.ui.custom<string | undefined>((tui, _theme, _keys, done) => {
    tui.stop();
    void edit()
      .catch(messageOf)
      .then((problem) => {
        tui.start();
        tui.requestRender(true);
        done(problem);
      });
    return { render: () => [], invalidate() {} };
  });
}

/** Undefined if nothing was changed. */
export async function editPlan(
  ctx: ExtensionContext,
  plan: Plan,
  path: string,
): Promise<Checked<Plan> | undefined> {
  if (!existsSync(path)) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${HELP}${JSON.stringify(plan, null, 2)}\n`);
  }
  const read = (): Promise<string> => readFile(path, "utf8").catch(() => "");
  let problem: string | undefined;
  if (ctx.mode === "tui") problem = await runEditor(ctx, path);
  else
    await writeFile(path, (await ctx.ui.editor("Edit the plan", await read())) ?? (await read()));
  const text = await read();
  const draft = readDraft(text);
  // An emptied file gives the edit up, as it does in git.
  const isSame = text.trim() === "" || (draft.ok && isDeepStrictEqual(draft.value, plan));
  if (isSame) await rm(path, { force: true });
  if (problem) return { ok: false, problem };
  return isSame ? undefined : draft;
}
