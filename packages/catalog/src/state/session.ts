// Pi's session, for code that runs outside its events: requests, refreshes and the footer.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { warn } from "@pi-thrift/extension-kit/output";

export interface ActiveSession {
  /** Set while a session is running. */
  readonly ctx?: ExtensionContext;
  /** Aborted when the session ends, after which `pi` may not be used. */
  signal: AbortSignal;
  /** Held until there is a session to show it in. */
  warnOnce(text: string): void;
}

export function trackSession(pi: ExtensionAPI): ActiveSession {
  const ending = new AbortController();
  const warnings = new Set<string>();
  let ctx: ExtensionContext | undefined;
  pi.on("session_start", (_event, started) => {
    if (!ctx) for (const text of warnings) warn(started, text);
    ctx = started;
  });
  pi.on("session_shutdown", () => {
    ctx = undefined;
    ending.abort();
  });
  return {
    get ctx() {
      return ctx;
    },
    signal: ending.signal,
    warnOnce(text) {
      if (ctx && !warnings.has(text)) warn(ctx, text);
      warnings.add(text);
    },
  };
}
