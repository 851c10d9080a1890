// The one part of masking that loads with Pi.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { load } from "@pi-thrift/extension-kit";

/** Keeps placeholders out of files, whichever model makes the call. */
export function restoreInToolCalls(pi: ExtensionAPI): void {
  pi.on("tool_call", async (event, ctx) => {
    if (!/masked/i.test(JSON.stringify(event.input))) return undefined;
    return (await load(() => import("./session.ts"))).restoreToolCall(event, ctx);
  });
}
