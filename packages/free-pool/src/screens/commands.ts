// Reads the arguments of /free-pool and /free-ovh-pool.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { POOL_PROVIDER, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { check } from "@pi-thrift/extension-kit/check";
import { say } from "@pi-thrift/extension-kit/output";
import type { Runtime } from "../runtime/runtime.ts";
import { PoolName } from "../settings.ts";
import { edit } from "./editor.ts";
import { showPreview } from "./preview.ts";
import { showStatus } from "./status.ts";

/** `only` is the pool that the command is tied to, if it is. */
export async function runCommand(
  runtime: Runtime,
  ctx: ExtensionContext,
  args: string,
  only?: string,
): Promise<void> {
  const { extension } = runtime;
  const words = args.split(/\s+/).filter(Boolean);
  const verb = words[0] === "status" || words[0] === "preview" ? words.shift() : "edit";
  const extra = words[only ? 0 : 1];
  if (extra)
    throw new UserError(`"${plainLine(extra, 40)}" is not understood. Add --help for usage.`);
  const given = only ?? words[0]?.replace(`${POOL_PROVIDER}/`, "");
  const checked = check(PoolName, given ?? "auto");
  if (!checked.ok) {
    const rule = checked.problem.replace("the top level: ", "");
    throw new UserError(`"${plainLine(given ?? "", 40)}" cannot name a pool: ${rule}.`);
  }
  await extension.reload();
  if (extension.broken) throw new UserError(extension.broken);
  const deps = { runtime, ctx, consent: await runtime.readConsent(ctx) };
  if (verb === "edit" && ctx.hasUI) return edit({ ...deps, name: checked.value });

  const pools = new Map([...extension.pools].filter(([name]) => !given || name === given));
  const active = ctx.model?.provider === POOL_PROVIDER ? ctx.model.id : "auto";
  const [name, pool] = [...pools].find(([each]) => each === active) ?? [...pools][0] ?? [];
  if (!name || !pool) {
    const missing = given ? `There is no pool "${given}"` : "There is no pool yet";
    const how = ctx.hasUI ? "Run" : "Start Pi without -p and run";
    return say(ctx, `${missing}. ${how} /free-pool${given ? ` ${given}` : ""} to make one.`);
  }
  if (verb === "preview") return showPreview({ ...deps, name }, { pool, restart: false });
  return showStatus(deps, pools);
}
