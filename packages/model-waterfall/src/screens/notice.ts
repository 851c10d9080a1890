// The snapshot in brief: the startup notice and the footer.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { formatMoment, plainLine } from "@pi-thrift/extension-kit";
import { PLANS, type RungId } from "../plans.ts";
import type { RungReport, Snapshot } from "../snapshot.ts";
import { formatUsed } from "../usage/assess.ts";

export function headline({ status, physical, note, movedAt }: Snapshot): string {
  if (physical) return `${movedAt ? "moved to" : "started on"} ${modelName(physical)}`;
  if (status === "reading") return "reading quotas";
  return status === "none" ? "no rung qualified, so Pi's default stays" : `no choice, as ${note}`;
}

export function explain({ reason = "", resetAt }: Partial<RungReport>, now: number): string {
  if (resetAt === undefined) return reason;
  return `${reason}, ${resetAt > now ? "resets" : "reset"} ${formatMoment(resetAt, now)}`;
}

export function noticeText(snapshot: Snapshot, now: number, unmentioned: string[] = []): string {
  const skipped =
    snapshot.status === "aside"
      ? []
      : snapshot.skipped.filter(({ provider }) => !unmentioned.includes(provider));
  const lines = skipped.map(({ provider, reason }) => {
    const resetAt = snapshot.rungs?.find((rung) => rung.provider === provider)?.resetAt;
    return `Skipped ${provider}: ${explain({ reason, resetAt }, now)}.`;
  });
  const oneLine = snapshot.status === "none" && lines.length === 1;
  return [`Waterfall: ${headline(snapshot)}.`, ...lines].join(oneLine ? " " : "\n  ");
}

export function unreadText(id: RungId): string {
  const { name, quotaLogin } = PLANS[id];
  const read = quotaLogin ? `is read only with /login ${quotaLogin}` : "cannot be read";
  return `Waterfall: ${name}'s quota ${read}. To start on it anyway, list "${id}" under "order" in model-waterfall.json.`;
}

export function footerText({ status, rungs, skipped }: Snapshot): string | undefined {
  if (status === "none") return "↓ no rung";
  const chosen = status === "chosen" ? rungs?.[skipped.length] : undefined;
  if (!chosen) return undefined;
  const used = chosen.tightest ? formatUsed(chosen.tightest.used) : "";
  return plainLine(`↓ ${chosen.provider} ${used}`, 20);
}

export function showFooter(ctx: ExtensionContext, snapshot: Snapshot): void {
  ctx.ui.setStatus("model-waterfall", footerText(snapshot));
}
