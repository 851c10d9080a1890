// Google Antigravity, through a login that another extension provides.
// Both sources label a window with Google's own id: a bucket's, or a model variant's.
import { UserError } from "@pi-thrift/core";
import type { Binding, BoundWindow } from "../usage/assess.ts";
import type { Usage } from "../usage/usage.ts";
import { agySource, cloudCodeSource } from "./google-sources.ts";
import { type AnyModel, missing, type Rung, type RungDeps } from "./rung.ts";

const ARGON_BUCKET = "gemini-argon-wtu-weekly";

const TIERS = new Map([
  ...["off", "minimal", "low"].map((level) => [level, "low"] as const),
  ["medium", "medium"],
  ...["high", "xhigh", "max"].map((level) => [level, "high"] as const),
]);

type Need = Pick<BoundWindow, "label" | "scope"> & { id: string };

function bucketsFor(modelId: string, { windows }: Usage, mayBeWithheld: boolean): Need[] {
  // Antigravity also serves other makers' models, from a pool of their own.
  const pool = modelId.includes("gemini") ? "gemini" : "3p";
  const needs: Need[] = [
    { id: `${pool}-5h`, label: "5-hour", scope: "shared" },
    { id: `${pool}-weekly`, label: "weekly", scope: "shared" },
  ];
  if (!modelId.includes("argon")) return needs;
  const own: Need = { id: ARGON_BUCKET, label: "Argon weekly", scope: "model" };
  if (windows.some(({ label }) => label === ARGON_BUCKET)) return [own];
  return mayBeWithheld ? [...needs, own] : needs;
}

function variantFor(model: AnyModel, deps: RungDeps, { windows }: Usage): Need {
  const base = model.id.replace(/^antigravity-/, "");
  const level = deps.thinkingLevel(model);
  const tier = TIERS.get((model.thinkingLevelMap?.[level] ?? level).toLowerCase());
  const reported = (id: string): boolean => windows.some(({ label }) => label === id);
  // Argon always has variants. Another model may have one quota for every level.
  if (!base.includes("argon") && !reported(`${base}-${tier}`) && reported(base)) {
    return { id: base, label: "model", scope: "model" };
  }
  if (!tier) throw new UserError(`no quota is known for the thinking level "${level}"`);
  return { id: `${base}-${tier}`, label: `${tier} variant`, scope: "variant" };
}

function find({ windows }: Usage, needs: Need[]): BoundWindow[] {
  return needs.flatMap(({ id, label, scope }) => {
    const found = windows.filter((window) => window.label === id);
    return (found.length > 0 ? found : [missing(id)]).map((each) => ({ ...each, label, scope }));
  });
}

export const google: Rung = {
  quota(model, { google: settings }, deps) {
    if (settings.source === "agy") {
      return {
        source: agySource(deps),
        bind: (usage) => ({ windows: find(usage, bucketsFor(model.id, usage, false)) }),
      };
    }
    function bind(usage: Usage): Binding {
      const variant = variantFor(model, deps, usage);
      const advice = 'Google may withhold it from us, so try "source": "agy"';
      const needs = [...bucketsFor(model.id, usage, true), variant];
      return { windows: find(usage, needs), variant: variant.id, advice };
    }
    return { source: cloudCodeSource(deps, model.provider, settings.usageUrl), bind };
  },
};
