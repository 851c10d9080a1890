import { UserError } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { describeChange, describeSources } from "../evidence/describe.ts";
import { heldBack } from "../screens/held-back.ts";
import type { RefreshResult } from "../state/records.ts";
import type { RunCommand } from "./types.ts";

const MAX_CHANGES_SHOWN = 10;

function describe({ service, record, snapshotProblem }: RefreshResult, usable: number): string[] {
  const { history, judgedAtMs } = record;
  const changes = history.filter(({ atMs, free }) => free && atMs === judgedAtMs);
  const details = [
    ...(snapshotProblem ? [`snapshot not used: ${snapshotProblem}`] : []),
    ...describeSources(record, judgedAtMs),
    ...changes.slice(0, MAX_CHANGES_SHOWN).map((it) => `${it.id}: ${describeChange(it)}`),
  ];
  const more = changes.length - MAX_CHANGES_SHOWN;
  if (more > 0) details.push(`and ${plural(more, "more change")}`);
  const count = plural(usable, "free chat model");
  return [`${service.name}: ${count}`, ...details.map((line) => `  ${line}`)];
}

export const run: RunCommand = async (args, ctx, { session, registry, access, refresh }) => {
  if (args) throw new UserError("/free-refresh takes no arguments.");
  if (registry.services.length === 0) {
    throw new UserError("free-catalog.json leaves every service out, so there is nothing to read.");
  }
  await access.retryRefused();
  const results = await refresh({ findsServers: true });
  if (session.signal.aborted) return;
  const absent = registry.services
    .filter((each) => each.catalog.server && !results.some(({ service }) => service === each))
    .map(({ name, rootUrl }) => `${name} at ${rootUrl}`);
  const report = [
    ...results.flatMap((result) => describe(result, registry.list(result.service).length)),
    ...heldBack(registry),
    ...(absent.length > 0 ? [`Not found: ${absent.join(", ")}`] : []),
  ].join("\n");
  const sources = results.flatMap(({ record }) => Object.values(record.sources));
  if (sources.every(({ failure }) => failure)) {
    throw new UserError(`No list could be read, so the last evidence stands.\n${report}`);
  }
  say(ctx, report);
};
