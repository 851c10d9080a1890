import { find, modelName, UserError } from "@pi-thrift/core";
import { load, plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { ranksOf } from "../ranking/ranks.ts";
import { heldBack } from "../screens/held-back.ts";
import { plainReport } from "../screens/plain.ts";
import { rowsOf } from "../screens/rows.ts";
import type { RunCommand } from "./types.ts";

export const run: RunCommand = async (args, ctx, { pi, registry, records }) => {
  const query = plainLine(args, 200);
  const { byProvider } = await records();
  // Another Pi may have refreshed the cache since this one started, and what is shown must be usable.
  for (const service of registry.services) {
    const record = byProvider.get(service.provider);
    if (record) registry.register(service, record);
  }
  const fromPool = await find(pi.events, "ranking")?.ranked();
  const ranks = ranksOf(registry.list(), registry.scores(), fromPool);
  const open = registry.services.filter((service) => !registry.closure(service));
  const rows = rowsOf(open, byProvider, registry.failures, Date.now(), ranks);
  const notes = heldBack(registry);
  if (rows.length === 0) {
    const empty = "No list of models has been read yet. Run /free-refresh, with a network.";
    throw new UserError([empty, ...notes].join("\n"));
  }
  if (ctx.mode !== "tui")
    return say(ctx, [plainReport(rows, query, Date.now()), ...notes].join("\n"));
  if (notes.length > 0) say(ctx, notes.join("\n"));

  const { createViewer } = await load(() => import("../screens/viewer.ts"));
  const current = ctx.model && modelName(ctx.model);
  const picked = await ctx.ui.custom<(typeof rows)[number] | undefined>((tui, theme, _keys, done) =>
    createViewer({ rows, query, current, theme, done, height: () => tui.terminal.rows }),
  );
  if (!picked || picked.name === current) return;
  // A refresh may have ended while the screen was open.
  const model = ctx.modelRegistry.find(picked.service.provider, picked.model.id);
  if (!model || !registry.get(picked.name) || !(await pi.setModel(model))) {
    throw new UserError(`${picked.name} is no longer on offer. Open /free-catalog again.`);
  }
  const caveat = picked.model.tools ? "" : " It has no tools, so it cannot read or edit files.";
  say(ctx, `Now on ${picked.name}.${caveat}`);
};
