import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { hasCode, messageOf, UserError } from "@pi-thrift/core";
import { plainLine, plural } from "@pi-thrift/extension-kit";
import { changeFile } from "@pi-thrift/extension-kit/files";
import { say } from "@pi-thrift/extension-kit/output";
import { stateOf } from "../listing.ts";
import { scoreOf } from "../ranking/scores.ts";
import type { RunCommand } from "./types.ts";

const DEFAULT_PATH = "free-models.json";

/** False if something is there already, even a link that leads nowhere. */
async function create(path: string, text: string): Promise<boolean> {
  let hasFolder = false;
  try {
    await mkdir(dirname(path), { recursive: true });
    hasFolder = true;
    await writeFile(path, text, { flag: "wx" });
    return true;
  } catch (cause) {
    if (hasFolder && hasCode(cause, "EEXIST")) return false;
    throw new UserError(`Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}

export const run: RunCommand = async (args, ctx, { registry, records }) => {
  const rest = args.replace(/^--force(\s+|$)|\s+--force$/, "");
  if (rest.startsWith("-")) throw new UserError("Usage: /free-export [--force] [path]");
  const typed = rest.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=[\\/]|$)/, () => homedir());
  const path = resolve(ctx.cwd, typed || DEFAULT_PATH);
  const { byProvider } = await records();
  const now = Date.now();
  const scores = registry.scores();
  const services = registry.services.flatMap((service) => {
    const { provider } = service;
    const record = byProvider.get(provider);
    if (!record || registry.closure(service)) return [];
    const { models, history, sources } = record;
    const withStates = models.map(({ id, ...listing }) => {
      const state = stateOf({ id, ...listing }, now, registry.failures.get(`${provider}/${id}`));
      return { id, state, score: scoreOf(scores, id), ...listing };
    });
    return { provider, models: withStates, history, sources };
  });
  const count = services.flatMap(({ models }) => models).length;
  if (count === 0) throw new UserError("There is nothing to export yet. Run /free-refresh first.");

  const content = {
    version: 1,
    exportedAt: new Date(now).toISOString(),
    scoreSource: scores?.source,
    services,
  };
  const text = `${JSON.stringify(content, null, 2)}\n`;
  if (!(await create(path, text))) {
    const forced = rest !== args;
    if (!forced && !ctx.hasUI) {
      throw new UserError(`${path} already exists. Give another path, or add --force.`);
    }
    if (!forced && !(await ctx.ui.confirm("Overwrite this file?", plainLine(path)))) {
      return say(ctx, "Nothing was written.");
    }
    await changeFile(path, (write) => write(text, { fsync: true }));
  }
  say(ctx, `Wrote ${plural(count, "model")} to ${path}.`);
};
