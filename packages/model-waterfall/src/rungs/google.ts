// Google Antigravity, through a login that another extension provides.
// Both sources label a window with Google's own id: a bucket's, or a model variant's.
import { UserError } from "@pi-thrift/core";
import type { Binding, BoundWindow } from "../usage/assess.ts";
import type { Usage } from "../usage/usage.ts";
import { agySource, cloudCodeSource } from "./google-sources.ts";
import { type AnyModel, missing, type Rung, type RungDeps, subscriptionModel } from "./rung.ts";

/** The extensions that provide the login do not agree on its name. */
const PROVIDERS = ["google-antigravity", "antigravity", "google"];

const TIERS = new Map([
  ...["off", "minimal", "low"].map((level) => [level, "low"] as const),
  ["medium", "medium"],
  ...["high", "xhigh", "max"].map((level) => [level, "high"] as const),
]);

type Need = Pick<BoundWindow, "label" | "scope"> & { id: string };

function bucketsFor(modelId: string): Need[] {
  // Antigravity also serves other makers' models, from a pool of their own.
  const pool = modelId.includes("gemini") ? "gemini" : "3p";
  const needs: Need[] = [
    { id: `${pool}-5h`, label: "5-hour", scope: "shared" },
    { id: `${pool}-weekly`, label: "weekly", scope: "shared" },
  ];
  if (!modelId.includes("argon")) return needs;
  return [...needs, { id: "gemini-argon-wtu-weekly", label: "Argon weekly", scope: "model" }];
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

export const google: Rung = ({ google: settings }, deps) => {
  const model = subscriptionModel(deps, PROVIDERS, settings.model);
  const buckets = bucketsFor(model.id);
  if (settings.source === "agy") {
    const bind = (usage: Usage): Binding => ({ windows: find(usage, buckets) });
    return { model, quota: { source: agySource(deps), bind } };
  }
  function bind(usage: Usage): Binding {
    const variant = variantFor(model, deps, usage);
    const advice = 'Google may withhold it from us, so try "source": "agy"';
    return { windows: find(usage, [...buckets, variant]), variant: variant.id, advice };
  }
  const source = cloudCodeSource(deps, model.provider, settings.usageUrl);
  return { model, quota: { source, bind } };
};
