// What every rung fills in, what it may ask of Pi, and the steps that several rungs share.
import type { Api, Model, ModelThinkingLevel } from "@mariozechner/pi-ai";
import { formatDuration } from "@pi-thrift/extension-kit";
import type { HeaderMap } from "@pi-thrift/quota/refusals/headers";
import type { WaterfallSettings } from "../settings.ts";
import type { Binding, BoundWindow } from "../usage/assess.ts";
import type { Logins } from "../usage/endpoint.ts";
import type { UsageSource } from "../usage/reader.ts";
import { NO_FIGURES, type Usage, type Window } from "../usage/usage.ts";

export type AnyModel = Model<Api>;

export interface RungDeps extends Logins {
  env: NodeJS.ProcessEnv;
  findModel(provider: string, id: string): AnyModel | undefined;
  /** The one that Pi itself would start on. */
  defaultModel(provider: string): AnyModel | undefined;
  /** How Pi would pay for a request to this model. */
  access(model: AnyModel): "login" | "not-in-plan" | "key" | "none";
  /** The level that the session would have on this model. */
  thinkingLevel(model: AnyModel): ModelThinkingLevel;
}

export interface Quota {
  source: UsageSource;
  bind(usage: Usage): Binding;
}

export interface Rung {
  /** Undefined with nothing to read. Makes no request, and throws `Disabled` if it could bill. */
  quota?(model: AnyModel, settings: WaterfallSettings["rungs"], deps: RungDeps): Quota | undefined;
  /** The windows that an ordinary response's headers report. */
  readHeaders?(headers: HeaderMap): Window[];
  /** Where "no credit" means that the service will not serve Pi: why, in brief and in full. */
  barred?: { reason: string; explanation: string };
  /** The account can be set to bill past the limit, and then no refusal shows that it is spent. */
  mayBillPastLimit?: boolean;
  /** A shorter wait than this, given with a spent plan, is not its reset. */
  shortestResetMs?: number;
}

const LENGTHS: Record<number, string> = { 18000: "5-hour", 604800: "weekly" };

export function lengthLabel(seconds: number | undefined): string | undefined {
  return seconds ? (LENGTHS[seconds] ?? formatDuration(seconds * 1000)) : undefined;
}

/** For a plan whose every window binds, and which must report one. */
export function bindAll({ windows }: Usage): Binding {
  return { windows: (windows.length > 0 ? windows : [missing("plan")]).map(bound) };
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
