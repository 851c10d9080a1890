import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { hasCode, messageOf, UserError } from "@pi-thrift/core/errors";
import { changeFile } from "@pi-thrift/extension-kit/files";
import { plural } from "@pi-thrift/extension-kit/format";
import { say } from "@pi-thrift/extension-kit/output";
import { plainLine } from "@pi-thrift/extension-kit/text";
import { stateOf } from "../listing.ts";
import type { RecordStore } from "../state/records.ts";
import type { Registry } from "../state/registry.ts";
import type { RunCommand } from "./types.ts";

const DEFAULT_PATH = "free-models.json";

function exported(
  { byProvider }: RecordStore,
  failures: Registry["failures"],
  now: number,
): { text: string; count: number } {
  const services = [...byProvider].map(([provider, { models, history, sources }]) => ({
    provider,
    models: models.map(({ id, ...rest }) => {
      const failure = failures.get(`${provider}/${id}`);
      return { id, state: stateOf({ id, ...rest }, now, failure), ...rest };
    }),
    history,
    sources,
  }));
  const content = { version: 1, exportedAt: new Date(now).toISOString(), services };
  const count = services.reduce((total, { models }) => total + models.length, 0);
  return { text: `${JSON.stringify(content, null, 2)}\n`, count };
}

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
  const { text, count } = exported(await records(), registry.failures, Date.now());
  if (count === 0) throw new UserError("There is nothing to export yet. Run /free-refresh first.");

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
