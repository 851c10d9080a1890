// Where an extension meets Pi: the version it needs, and where its files are.
import { join } from "node:path";
import {
  type ExtensionContext,
  type ExtensionFactory,
  getAgentDir,
  VERSION,
} from "@mariozechner/pi-coding-agent";
import { find } from "@pi-thrift/core";
import { isPiAtLeast } from "./pi/process.ts";

const OLD_PI_CHANNEL = "pi-thrift.oldPi.v1";

/** The first entry of a child session, which is never saved: the folder of the user's session. */
export const PROJECT_ENTRY = "pi-thrift.project";

/**
 * On a Pi without virtual models the extension does nothing, and the suite says so once. In a
 * build's sessions it does nothing unless `inChildSessions`: the user's session's copy serves them.
 */
export function defineExtension(
  factory: ExtensionFactory,
  { inChildSessions = false } = {},
): ExtensionFactory {
  return (pi) => {
    if (!inChildSessions && find(pi.events, "parentSession")) return;
    if (isPiAtLeast("1.4")) return factory(pi);
    const question = { told: false };
    pi.events.emit(OLD_PI_CHANNEL, question);
    if (question.told) return;
    const forget = pi.events.on(OLD_PI_CHANNEL, (asked) => {
      Object.assign(asked as object, { told: true });
    });
    pi.on("session_shutdown", forget);
    pi.on("session_start", (_event, ctx) => {
      const line = `pi-thrift is off: it needs Pi 1.4 or later, and this is ${VERSION}. To update, run: npm uninstall -g @mariozechner/pi-coding-agent && npm install -g @earendil-works/pi-coding-agent`;
      if (ctx.hasUI) ctx.ui.notify(line, "warning");
      else console.error(line);
    });
  };
}

export function userSettingsPath(file: string): string {
  return join(getAgentDir(), file);
}

/** Whose settings and policy hold. A build's checkout lacks those that git does not track. */
export function projectFolder({ cwd, sessionManager }: ExtensionContext): string {
  const [first] = sessionManager.getSessionFile() ? [] : sessionManager.getEntries();
  return first?.type === "custom" && first.customType === PROJECT_ENTRY ? String(first.data) : cwd;
}

/**
 * Undefined in an untrusted project. Pi also trusts a clone whose `.pi` holds only our files,
 * so read this with a schema that allows nothing that decides where data goes or who approves.
 */
export function projectSettingsPath(ctx: ExtensionContext, file: string): string | undefined {
  return ctx.isProjectTrusted() ? join(projectFolder(ctx), ".pi", file) : undefined;
}

export function statePath(file: string): string {
  return join(getAgentDir(), "pi-thrift", file);
}

/** Whether the user has turned off automatic requests, read as Pi reads it. */
export function isOffline(): boolean {
  return /^(1|true|yes)$/i.test(process.env.PI_OFFLINE ?? "");
}
