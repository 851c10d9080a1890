// Brings back the startup choice that a reloaded, resumed or forked session recorded.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import * as v from "valibot";
import { showFooter } from "../screens/notice.ts";
import type { WaterfallSettings } from "../settings.ts";
import { Snapshot } from "../snapshot.ts";

/** An entry that this version cannot read stays in the session, and is passed over. */
export function recallChoice(
  ctx: ExtensionContext,
  settings: WaterfallSettings,
  current: Snapshot,
  entry: unknown,
): Snapshot {
  const stored = v.safeParse(Snapshot, entry);
  if (!stored.success) return current;
  if (settings.footer) showFooter(ctx, stored.output);
  return { ...stored.output, order: current.order };
}
