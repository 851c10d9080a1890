// What every rung fills in, what it may ask of Pi, and the steps that several rungs share.
import type { Api, Model, ModelThinkingLevel } from "@mariozechner/pi-ai";
import type { WaterfallSettings } from "../settings.ts";
import type { Binding, BoundWindow } from "../usage/assess.ts";
import type { Logins } from "../usage/endpoint.ts";
import { Disabled } from "../usage/errors.ts";
import type { UsageSource } from "../usage/reader.ts";
import { NO_FIGURES, type Usage, type Window } from "../usage/usage.ts";

export type AnyModel = Model<Api>;

export interface RungDeps extends Logins {
  env: NodeJS.ProcessEnv;
  findModel(provider: string, id: string): AnyModel | undefined;
  /** How Pi would pay for a request to this model. */
  access(model: AnyModel): "login" | "not-in-plan" | "key" | "none";
  /** The level that the session would have on this model. */
  thinkingLevel(model: AnyModel): ModelThinkingLevel;
}

interface Candidate {
  model: AnyModel;
  /** Absent for a rung with nothing to read. */
  quota?: { source: UsageSource; bind(usage: Usage): Binding };
}

/** Makes no request. Throws `Disabled` when the rung cannot be used. */
export type Rung = (settings: WaterfallSettings["rungs"], deps: RungDeps) => Candidate;

const NO_LOGIN = {
  none: "not signed in",
  key: "Pi has an API key for it, not a subscription login",
  "not-in-plan": "the plan does not include this model",
};

/** The model under the first of these providers that reaches it by a login and not by a key. */
export function subscriptionModel(deps: RungDeps, providers: string[], id: string): AnyModel {
  let reason: string | undefined;
  for (const model of providers.flatMap((provider) => deps.findModel(provider, id) ?? [])) {
    const access = deps.access(model);
    if (access === "login") return model;
    reason ??= NO_LOGIN[access];
  }
  throw new Disabled(reason ?? `Pi has no model ${id}`);
}

export function bound({ label, only, usedPercent, resetAtMs }: Window): BoundWindow {
  return { label, scope: only ? "model" : "shared", usedPercent, resetAtMs };
}

/** Stands for a window that must be known and was not reported. */
export function missing(label: string): Window {
  return { label, ...NO_FIGURES };
}

/** "Claude Opus 5.5" and "claude-opus-5-5" have the same words. */
export function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
}
