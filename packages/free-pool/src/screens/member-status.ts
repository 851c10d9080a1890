// One member as it stands now: what is left of each limit, and any cooldown.
import { modelRef } from "@pi-thrift/core";
import { formatBar, formatCount, formatMoment } from "@pi-thrift/extension-kit";
import { ceilingOf } from "@pi-thrift/quota/ledger/ceilings";
import { describeLimit, wideKey } from "@pi-thrift/quota/ledger/ledger";
import { type Account, type Cooldown, type Ledger, SIDES } from "@pi-thrift/quota/ledger/schema";
import { type AvailabilityDeps, availabilityOf } from "../routing/availability.ts";
import { describeObstacle, describeRefusal } from "../routing/describe.ts";
import { type Gauge, gaugesOf } from "../routing/headroom.ts";
import type { Member } from "../settings.ts";
import { learnedQuirks } from "../state/ledger-notes.ts";
import { muted, type PageLine, warning } from "./page.ts";

const BAR_CELLS = 10;
const SOURCES: Record<Cooldown["source"], string> = {
  stated: "as the service said",
  documented: "by the service's documents",
  guess: "our own guess",
};
const SIDE_NAMES = { input: "of input", output: "of output", total: "in all" } as const;

export function exactMoment(atMs: number, now: number): string {
  return `${formatMoment(atMs, now)}:${String(new Date(atMs).getSeconds()).padStart(2, "0")}`;
}

function gaugeLine({ meter, account, left }: Gauge): string {
  const figures = `${formatCount(left)} of ${formatCount(meter.limit)} ${describeLimit(meter)}`;
  const note = account.endsWith("/*") ? ", shared" : "";
  return `   ${formatBar(left / meter.limit, BAR_CELLS)} ${figures}${note}`;
}

function cooldownLines(cooldown: Cooldown | undefined, whom: string, now: number): PageLine[] {
  if (!cooldown || cooldown.untilMs <= now) return [];
  const { atMs, untilMs, source } = cooldown;
  const span = `at ${exactMoment(atMs, now)}, until ${exactMoment(untilMs, now)}`;
  return [warning(`   Cooldown${whom}: ${describeRefusal(cooldown)} ${span}, ${SOURCES[source]}`)];
}

function ceilingLines(account: Account | undefined): string[] {
  return SIDES.flatMap((side) => {
    const tokens = ceilingOf(account, side);
    return tokens ? [`   Takes at most ${formatCount(tokens)} tokens ${SIDE_NAMES[side]}`] : [];
  });
}

/** What binds a whole provider is given once: `shown` holds those for which it has been. */
export function memberStatus(
  member: Member,
  title: string,
  ledger: Ledger,
  deps: AvailabilityDeps,
  now: number,
  shown: Set<string>,
): PageLine[] {
  const { model } = member;
  const availability = availabilityOf(member, deps, ledger, now);
  const learned = learnedQuirks(ledger, model, now);
  const lacks = ["tools", "images"].flatMap((what) => {
    const untilMs = learned.get(`no-${what}`);
    return untilMs ? `refused ${what}, so gets none until ${formatMoment(untilMs, now)}` : [];
  });
  const ready = availability.kind === "ready" && !learned.has("no-tools");
  const obstacle = availability.kind === "ready" ? [] : [describeObstacle(availability, now)];
  const state = [...(ready ? ["ready"] : obstacle), ...lacks].join("; ");
  const [own, wide] = [ledger.accounts[model], ledger.accounts[wideKey(model)]];
  const connection = deps.lookup(model);
  const gauges = connection ? gaugesOf(ledger, connection, now) : [];
  const first = !shown.has(wideKey(model));
  shown.add(wideKey(model));
  const lines = gauges.filter(({ account }) => first || account === model).map(gaugeLine);
  return [
    { text: `${title}: ${state}`, color: ready ? "text" : "warning" },
    ...(gauges.length > 0 ? lines : [muted("   No limit known yet")]),
    ...ceilingLines(own),
    ...cooldownLines(own?.cooldown, "", now),
    ...cooldownLines(
      first ? wide?.cooldown : undefined,
      ` for all of ${modelRef(model).provider}`,
      now,
    ),
  ];
}
