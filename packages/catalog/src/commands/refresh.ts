import { UserError } from "@pi-thrift/core/errors";
import { say } from "@pi-thrift/extension-kit/output";
import type { Catalog } from "../catalog.ts";
import { describeChange, describeSource, plural } from "../evidence/words.ts";
import type { Refreshed } from "../refresh/refresh.ts";
import type { Invocation } from "./index.ts";

const MAX_CHANGES_SHOWN = 10;

function describe(catalog: Catalog, { service, dossier, snapshotProblem }: Refreshed): string[] {
  const { sources, history, judgedAtMs, oddRows } = dossier;
  const changes = history.filter(({ atMs, free }) => free && atMs === judgedAtMs);
  const details = [
    ...(snapshotProblem ? [`snapshot not used: ${snapshotProblem}`] : []),
    ...Object.entries(sources).map(([name, it]) => `${name}: ${describeSource(it, judgedAtMs)}`),
    ...(oddRows > 0 ? [`${plural(oddRows, "unreadable row")} left out`] : []),
    ...changes.slice(0, MAX_CHANGES_SHOWN).map((it) => `${it.id}: ${describeChange(it)}`),
  ];
  const more = changes.length - MAX_CHANGES_SHOWN;
  if (more > 0) details.push(`and ${plural(more, "more change")}`);
  const count = plural(catalog.offersOf(service).length, "free chat model");
  return [`${service.name}: ${count}`, ...details.map((line) => `  ${line}`)];
}

export async function run({ args, ctx, catalog }: Invocation): Promise<void> {
  if (args) throw new UserError("/free-refresh takes no arguments.");
  if (catalog.services.length === 0) {
    throw new UserError("free-catalog.json leaves every service out, so there is nothing to read.");
  }
  const results = await catalog.refresh();
  if (catalog.signal.aborted) return;
  const report = results.flatMap((result) => describe(catalog, result)).join("\n");
  const sources = results.flatMap(({ dossier }) => Object.values(dossier.sources));
  if (sources.every(({ failure }) => failure)) {
    throw new UserError(`No list could be read, so the last evidence stands.\n${report}`);
  }
  say(ctx, report);
}
