// A Claude subscription. Usage comes as flat keys, as a list of limits, or as both.
import type { HeaderMap } from "@pi-thrift/quota/refusals/headers";
import * as v from "valibot";
import type { Binding } from "../usage/assess.ts";
import { endpointSource } from "../usage/endpoint.ts";
import { Disabled } from "../usage/errors.ts";
import {
  figuresOf,
  isFull,
  moment,
  Name,
  parseAnswer,
  type Usage,
  used,
  type Window,
} from "../usage/usage.ts";
import { bound, missing, type Rung, wordsOf } from "./rung.ts";

const USAGE_URL = "https://api.anthropic.com/api/oauth/usage";
const WEEK = "weekly";

const Limit = v.looseObject({
  kind: v.string(),
  scope: v.nullish(
    v.object({
      model: v.nullish(v.object({ id: v.nullish(Name), display_name: v.nullish(Name) })),
      surface: v.nullish(v.unknown()),
    }),
  ),
});

const Report = v.looseObject({
  limits: v.nullish(v.array(Limit), []),
  extra_usage: v.nullish(v.object({ is_enabled: v.boolean() })),
});

const flatFigures = figuresOf(["utilization", used.percent], ["resets_at", moment.iso]);
const limitFigures = figuresOf(["percent", used.percent], ["resets_at", moment.iso]);

type Title = Pick<Window, "label" | "only">;

function weekOf(models: string): Title {
  return { label: `${models} ${WEEK}`, only: models };
}

function flatTitle(key: string): Title | undefined {
  if (key === "five_hour") return { label: "5-hour" };
  if (key === "seven_day") return { label: WEEK };
  const [, initial, rest] = /^seven_day_([a-z])([a-z]{1,20})$/.exec(key) ?? [];
  return initial ? weekOf(initial.toUpperCase() + rest) : undefined;
}

// `is_active` is not consulted: limits are enforced without it.
function limitTitle({ kind, scope }: v.InferOutput<typeof Limit>): Title | undefined {
  if (kind === "session") return { label: "5-hour" };
  if (kind === "weekly_all") return { label: WEEK };
  if (kind !== "weekly_scoped") return undefined;
  const models = scope?.model?.display_name || scope?.model?.id;
  if (models) return /^all models$/i.test(models) ? { label: WEEK } : weekOf(models);
  // Confined to another product, or else to nothing that would rule this model out.
  return scope?.surface ? undefined : { label: `scoped ${WEEK}` };
}

function parse(text: string): Usage {
  const { limits, extra_usage, ...flat } = parseAnswer(Report, text);
  const flatWindows = Object.entries(flat).flatMap(([key, window]) => {
    const title = window !== null && flatTitle(key);
    return title ? { ...title, ...flatFigures(window) } : [];
  });
  const listed = limits.flatMap((limit) => {
    const title = limitTitle(limit);
    return title ? { ...title, ...limitFigures(limit) } : [];
  });
  return { windows: [...flatWindows, ...listed], extraUsage: extra_usage?.is_enabled };
}

function bind({ windows }: Usage, modelId: string): Binding {
  const family = wordsOf(modelId).filter((word) => word !== "claude" && /\D/.test(word));
  const binding = windows.filter(
    ({ only }) => !only || wordsOf(only).some((word) => family.includes(word)),
  );
  if (!binding.some(({ label }) => label === WEEK)) binding.push(missing(WEEK));
  return { windows: binding.map(bound) };
}

const headerFigures = figuresOf(["share", used.fraction], ["reset", moment.epochSeconds]);

function readHeaders(headers: HeaderMap): Window[] {
  const header = (name: string): string => headers[`anthropic-ratelimit-unified-${name}`] ?? "";
  const read = (key: string, label: string, status: string): Window => {
    const share = status === "rejected" ? 1 : Number.parseFloat(header(`${key}utilization`));
    return { label, ...headerFigures({ share, reset: Number.parseFloat(header(`${key}reset`)) }) };
  };
  const windows = [
    read("5h-", "5-hour", header("5h-status")),
    read("7d-", WEEK, header("7d-status")),
  ];
  // The limit that was met may be one that has no headers of its own.
  if (!windows.some(isFull)) windows.push(read("", "plan", header("status")));
  return windows.filter(({ usedPercent }) => usedPercent !== null);
}

export const anthropic: Rung = {
  quota: (model, { anthropic: { usageUrl, allowExtraUsage } }, deps) => ({
    source: endpointSource(deps, {
      provider: "anthropic",
      usageUrl,
      async read(send) {
        const headers = { "anthropic-beta": "oauth-2025-04-20" };
        return parse(await send(usageUrl ?? USAGE_URL, { headers }));
      },
    }),
    bind(usage) {
      if (!usage.extraUsage || allowExtraUsage) return bind(usage, model.id);
      throw new Disabled(
        'extra usage is on, so requests can be billed; set "allowExtraUsage" to accept that',
      );
    },
  }),
  readHeaders,
  barred: {
    reason: "Anthropic serves Pi only from paid extra usage, and this login has none",
    explanation:
      'Claude refuses this login: Anthropic serves Pi only from paid extra usage, not from your plan. It is passed over from now on. To pay for it, turn on extra usage at claude.ai/settings/usage and set "allowExtraUsage".',
  },
};
