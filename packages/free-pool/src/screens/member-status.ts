// One member as it stands now: what is left of each limit, and any cooldown.
import { modelRef } from "@pi-thrift/core";
import { formatBar, formatCount, formatMoment } from "@pi-thrift/extension-kit";
import { describeLimit, findMeter, limitOf, wideKey } from "@pi-thrift/quota/ledger/ledger";
import { newMeter, usedOf } from "@pi-thrift/quota/ledger/meter";
import type { Account, Cooldown, Ledger, Meter } from "@pi-thrift/quota/ledger/schema";
import { type AvailabilityDeps, availabilityOf } from "../routing/availability.ts";
import { describeObstacle, describeRefusal } from "../routing/describe.ts";
import type { Member } from "../settings.ts";
import { muted, type PageLine, warning } from "./page.ts";

const BAR_CELLS = 10;
const SOURCES: Record<Cooldown["source"], string> = {
  stated: "as the service said",
  documented: "by the service's documents",
  guess: "our own guess",
};
const SIDES = { input: "of input", output: "of output", total: "in all" } as const;

export function exactMoment(atMs: number, now: number): string {
  return `${formatMoment(atMs, now)}:${String(new Date(atMs).getSeconds()).padStart(2, "0")}`;
}

function gauge(meter: Meter, note: string, now: number): string {
  const left = Math.max(0, Math.floor(meter.limit - usedOf(meter, now)));
  const figures = `${formatCount(left)} of ${formatCount(meter.limit)} ${describeLimit(meter)}`;
  return `   ${formatBar(left / meter.limit, BAR_CELLS)} ${figures}${note}`;
}

function cooldownLines(cooldown: Cooldown | undefined, whom: string, now: number): PageLine[] {
  if (!cooldown || cooldown.untilMs <= now) return [];
  const { atMs, untilMs, source } = cooldown;
  const span = `at ${exactMoment(atMs, now)}, until ${exactMoment(untilMs, now)}`;
  return [warning(`   Cooldown${whom}: ${describeRefusal(cooldown)} ${span}, ${SOURCES[source]}`)];
}

function ceilingLines(account: Account | undefined): string[] {
  return (["input", "output", "total"] as const).flatMap((side) => {
    const tokens = account?.ceilings[side]?.tokens;
    return tokens ? [`   Takes at most ${formatCount(tokens)} tokens ${SIDES[side]}`] : [];
  });
}

export function memberStatus(
  member: Member,
  title: string,
  ledger: Ledger,
  deps: AvailabilityDeps,
  now: number,
): PageLine[] {
  const { model } = member;
  const availability = availabilityOf(member, deps, ledger, now);
  const ready = availability.kind === "ready";
  const state = ready ? "ready" : describeObstacle(availability, now);
  const [own, wide] = [ledger.accounts[model], ledger.accounts[wideKey(model)]];
  const meters = { model: [...(own?.meters ?? [])], provider: [...(wide?.meters ?? [])] };
  for (const allowance of deps.lookup(model)?.free?.allowances ?? []) {
    const [limit, known] = [limitOf(allowance), meters[allowance.scope]];
    if (!findMeter(known, limit)) known.push(newMeter(limit, "documented", now));
  }
  const gauges = [
    ...meters.model.map((meter) => gauge(meter, "", now)),
    ...meters.provider.map((meter) => gauge(meter, ", shared", now)),
  ];
  return [
    { text: `${title}: ${state}`, color: ready ? "text" : "warning" },
    ...(gauges.length > 0 ? gauges : [muted("   No limit known yet")]),
    ...ceilingLines(own),
    ...cooldownLines(own?.cooldown, "", now),
    ...cooldownLines(wide?.cooldown, ` for all of ${modelRef(model).provider}`, now),
  ];
}
