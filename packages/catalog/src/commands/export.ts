import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { hasCode, messageOf, UserError } from "@pi-thrift/core";
import { plainLine, plural } from "@pi-thrift/extension-kit";
import { changeFile } from "@pi-thrift/extension-kit/files";
import { say } from "@pi-thrift/extension-kit/output";
import { stateOf } from "../listing.ts";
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
  const services = [...byProvider].map(([provider, { models, history, sources }]) => {
    const withStates = models.map(({ id, ...listing }) => {
      const state = stateOf({ id, ...listing }, now, registry.failures.get(`${provider}/${id}`));
      return { id, state, ...listing };
    });
    return { provider, models: withStates, history, sources };
  });
  const count = services.flatMap(({ models }) => models).length;
  if (count === 0) throw new UserError("There is nothing to export yet. Run /free-refresh first.");

  const content = { version: 1, exportedAt: new Date(now).toISOString(), services };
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
