// Wires the build engine to Pi. The engine itself is loaded when it is first needed.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ExtensionContext, MessageRenderer } from "@mariozechner/pi-coding-agent";
import { Container, Spacer, Text } from "@mariozechner/pi-tui";
import { messageOf } from "@pi-thrift/core";
import { load, plainText } from "@pi-thrift/extension-kit";
import { registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension } from "@pi-thrift/extension-kit/host";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import type { Commands } from "./commands/commands.ts";
import { LOAN_ENTRY, REPORT_MESSAGE, ROLE_MESSAGE, STATE_FOLDER, VERBS } from "./names.ts";

/** Starting git would otherwise hold up Pi's first screen. */
const REMINDER_DELAY_MS = 100;

/** As plain text: Pi would read a model's words in these messages as Markdown. */
const render: MessageRenderer = ({ content }, _options, theme) => {
  const [first = "", ...rest] = plainText(String(content)).split("\n");
  const lines = new Container();
  for (const line of [theme.bold(theme.fg("accent", first)), ...rest]) {
    const words = line.trimStart();
    lines.addChild(words ? new Text(words, 1 + line.length - words.length, 0) : new Spacer(1));
  }
  return lines;
};

/** Whether nothing has been asked yet in this session, or since its last build. */
function isFirstRequest({ sessionManager }: ExtensionContext): boolean {
  const last = sessionManager
    .getBranch()
    .findLast((entry) =>
      entry.type === "message"
        ? entry.message.role === "user"
        : entry.type === "custom_message" && entry.customType === REPORT_MESSAGE,
    );
  return last?.type !== "message";
}

export default defineExtension((pi) => {
  restoreInToolCalls(pi);
  let loading: Promise<Commands> | undefined;
  let closed = false;
  let reminding: NodeJS.Timeout | undefined;
  function commands(): Promise<Commands> {
    loading ??= load(() => import("./commands/commands.ts")).then(({ createCommands }) =>
      createCommands(pi),
    );
    return loading;
  }

  async function remind(ctx: ExtensionContext): Promise<void> {
    const { cwd } = ctx;
    const { code, stdout } = await pi.exec("git", ["rev-parse", "--git-path", STATE_FOLDER], {
      cwd,
    });
    if (code !== 0 || !existsSync(resolve(cwd, stdout.trim()))) return;
    const text = await (await load(() => import("./commands/reminder.ts"))).reminder(cwd);
    if (text && !closed && !loading) say(ctx, text);
  }

  registerCommand(pi, {
    name: "build",
    summary: "Plan a request, wait for your approval, and build it on its own branch",
    usage: [
      ['[--yes] [--gate "COMMAND"]… <request>', "Plan and build. --yes approves the plan unseen."],
      ["list", "Show this working tree's builds, with their names."],
      ["status [name]", "Show the phases, steps and grades."],
      ["watch [name | step]", "Follow a running step."],
      ["steer [name] [step] <text>", "Tell a running build, or one step such as 1.2, something."],
      ["pause [name]", "Stop, keeping everything."],
      ["resume [--yes] [name]", "Go on from where the build stopped, in any session."],
      ["cancel [name]", "Give the build up. Its branch stays."],
      ["undo [name]", "Take the last step off the build's branch."],
      ["report [name]", "Show the build's report."],
      ["diff [name]", "Show what the build changes."],
      ["merge [name]", "Merge the build's branch into yours."],
      ["discard [name]", "Delete the build's branch."],
      ["check", "Try the roles, the gates and a push."],
    ],
    completions: () => [...VERBS, "resume", "steer", "--yes", "--gate"],
    run: async (args, ctx) => (await commands()).run(args, ctx),
  });
  pi.registerMessageRenderer(ROLE_MESSAGE, render);
  pi.registerMessageRenderer(REPORT_MESSAGE, render);

  pi.on("session_start", async (_event, ctx) => {
    if (ctx.hasUI) {
      const later = () => remind(ctx).catch((error) => closed || warn(ctx, messageOf(error)));
      reminding = setTimeout(later, REMINDER_DELAY_MS);
    }
    const lent = ctx.sessionManager
      .getEntries()
      .some((entry) => entry.type === "custom" && entry.customType === LOAN_ENTRY);
    if (lent) await (await load(() => import("./old-sessions.ts"))).giveBack(pi, ctx);
  });
  pi.on("input", async ({ text, source, images }, ctx) => {
    if (source === "extension" || !ctx.hasUI) return undefined;
    let taken = false;
    try {
      if ((await loading)?.isBuilding()) return undefined;
      // A plan cannot hold an image, and a leading slash is a skill or a template.
      if (images?.length || text.startsWith("/") || !ctx.isIdle() || !isFirstRequest(ctx))
        return undefined;
      taken = await (await load(() => import("./commands/offer.ts"))).wantsBuild(ctx, text);
      if (taken && (await (await commands()).start(text, ctx))) return { action: "handled" };
    } catch (error) {
      warn(ctx, messageOf(error), "error");
    }
    if (!taken) return undefined;
    // The build could not take these words, so they go back to the user.
    ctx.ui.setEditorText(text);
    return { action: "handled" };
  });
  pi.on("context", async ({ messages }) => {
    const built = messages.some(
      (message) => message.role === "custom" && message.customType === ROLE_MESSAGE,
    );
    if (!built) return undefined;
    return { messages: (await load(() => import("./old-sessions.ts"))).withoutBuilds(messages) };
  });
  pi.on("session_shutdown", async () => {
    closed = true;
    clearTimeout(reminding);
    await (await loading)?.close();
  });
});
