// Whether the start of a session is one at which the waterfall may choose.
import type { ExtensionContext, SessionStartEvent } from "@mariozechner/pi-coding-agent";

export interface SessionStart {
  /** "off" is an order that is written and empty. */
  settings: "broken" | "off" | "on";
  mode: ExtensionContext["mode"];
  reason: SessionStartEvent["reason"];
  flags: { model?: string; provider?: string; models?: string[] };
  hasHistory: boolean;
}

const CARRIED_ON = { resume: "resumed", fork: "forked", reload: "reloaded" };

export function skipReason(start: SessionStart): string | undefined {
  const { settings, mode, reason, flags, hasHistory } = start;
  if (settings === "broken") return "the settings are broken";
  if (settings === "off") return "the order is empty";
  if (mode !== "tui") return "this is not an interactive session";
  if (reason !== "startup" && reason !== "new") return `this session was ${CARRIED_ON[reason]}`;
  // --session, --continue, --resume and --fork all report "startup".
  if (hasHistory) return "this session was resumed";
  // Pi applies these flags again at each /new.
  if (flags.model || flags.provider || flags.models) {
    return "the command line names a model or provider";
  }
  return undefined;
}
