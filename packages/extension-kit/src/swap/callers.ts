// What code that reaches a model past Pi's hooks must ask of the guard, if one is installed.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, UserError } from "@pi-thrift/core";

/** May ask the user. If it gives false they have been told why, and nothing may be sent. */
export async function maySend(pi: ExtensionAPI, ctx: ExtensionContext): Promise<boolean> {
  return (await find(pi.events, "modelGuard")?.allows(ctx)) ?? true;
}

/** The selected model, while it is one that Pi swapped in and the user has not chosen. */
export function unchosenModel(pi: ExtensionAPI, ctx: ExtensionContext): string | undefined {
  return find(pi.events, "modelGuard")?.unchosen(ctx);
}

/** For our own providers, which other code can call with the selected model. */
export function refuseUnchosen(pi: ExtensionAPI, ctx: ExtensionContext, name: string): void {
  if (unchosenModel(pi, ctx) !== name) return;
  throw new UserError(`Nothing was sent: Pi picked ${name} in place of your model. Choose one.`);
}
