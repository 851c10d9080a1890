// A ChatGPT subscription. Requests use Pi's "openai" login, which the usage endpoint rejects, so
// quota is read with the separate "openai-codex" login.

import { UserError } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import type { Binding } from "../usage/assess.ts";
import { endpointSource } from "../usage/endpoint.ts";
import { figuresOf, moment, Name, parseAnswer, type Usage, used } from "../usage/usage.ts";
import { bound, missing, type Rung, subscriptionModel, wordsOf } from "./rung.ts";

const USAGE_URL = "https://chatgpt.com/backend-api/wham/usage";
const LENGTHS: Record<number, string> = { 18000: "5-hour", 604800: "weekly" };

const Window = v.nullish(
  v.looseObject({ limit_window_seconds: v.fallback(v.optional(v.number()), undefined) }),
);

const RateLimit = v.nullish(
  v.object({
    allowed: v.nullish(v.boolean()),
    limit_reached: v.nullish(v.boolean()),
    primary_window: Window,
    secondary_window: Window,
  }),
);

const Report = v.object({
  account_id: v.nullish(v.string()),
  rate_limit: RateLimit,
  additional_rate_limits: v.nullish(
    v.array(v.object({ limit_name: Name, rate_limit: RateLimit })),
    [],
  ),
  spend_control: v.nullish(v.object({ reached: v.nullish(v.boolean()) })),
  rate_limit_reached_type: v.nullish(v.unknown()),
});

const figures = figuresOf(["used_percent", used.percent], ["reset_at", moment.epochSeconds]);

type Limits = Required<Pick<Usage, "windows" | "blocks">>;

function limitsOf(limit: v.InferOutput<typeof RateLimit>, only?: string): Limits {
  const prefix = only ? `${only} ` : "";
  const windows = (["primary", "secondary"] as const).flatMap((place) => {
    const window = limit?.[`${place}_window`];
    if (!window) return [];
    // Its place says nothing of its length.
    const seconds = window.limit_window_seconds;
    const length = seconds ? (LENGTHS[seconds] ?? formatDuration(seconds * 1000)) : place;
    return { label: prefix + length, only, ...figures(window) };
  });
  // `allowed` and `limit_reached` can both be true.
  const blocked = limit?.allowed === false || limit?.limit_reached;
  const reason = `OpenAI says that the ${prefix}limit is reached`;
  return { windows, blocks: blocked ? [{ reason, only }] : [] };
}

function parse(text: string, accountId: string): Usage {
  const report = parseAnswer(Report, text);
  if (report.account_id && report.account_id !== accountId) {
    throw new UserError("the usage report is for another account");
  }
  const limits = [
    limitsOf(report.rate_limit),
    ...report.additional_rate_limits.map((each) => limitsOf(each.rate_limit, each.limit_name)),
  ];
  const blocks = limits.flatMap((each) => each.blocks);
  if (report.spend_control?.reached) blocks.push({ reason: "the spending cap is reached" });
  // New types keep appearing, so any of them blocks.
  if (report.rate_limit_reached_type) {
    blocks.push({ reason: "OpenAI says that a limit is reached or credits are spent" });
  }
  return { windows: limits.flatMap((each) => each.windows), blocks };
}

function bind({ windows, blocks }: Usage, modelId: string): Binding {
  // A model's own limit has a label, such as "GPT-5.3-Codex-Spark", in place of an id.
  const words = wordsOf(modelId);
  const applies = ({ only }: { only?: string }): boolean =>
    !only || wordsOf(only).every((word) => words.includes(word));
  const binding = windows.filter(applies);
  if (binding.every(({ only }) => only)) binding.unshift(missing("plan"));
  return { windows: binding.map(bound), blocked: blocks?.find(applies)?.reason };
}

export const openai: Rung = ({ openai: { model, usageUrl } }, deps) => ({
  model: subscriptionModel(deps, ["openai"], model),
  quota: {
    source: endpointSource(deps, {
      provider: "openai-codex",
      usageUrl,
      async read(send, { accountId }) {
        if (typeof accountId !== "string") {
          throw new UserError("the openai-codex login names no account; run /login");
        }
        const headers = { "chatgpt-account-id": accountId };
        return parse(await send(usageUrl ?? USAGE_URL, { headers }), accountId);
      },
    }),
    bind: (usage) => bind(usage, model),
  },
});
