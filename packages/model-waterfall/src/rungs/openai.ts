// A ChatGPT subscription. Either of Pi's logins sends requests, but the usage endpoint takes only
// "openai-codex".
import { UserError } from "@pi-thrift/core";
import type { HeaderMap } from "@pi-thrift/quota/refusals/headers";
import * as v from "valibot";
import type { Binding } from "../usage/assess.ts";
import { endpointSource } from "../usage/endpoint.ts";
import { figuresOf, moment, Name, parseAnswer, type Usage, used } from "../usage/usage.ts";
import { bound, lengthLabel, missing, type Rung, wordsOf } from "./rung.ts";

const USAGE_URL = "https://chatgpt.com/backend-api/wham/usage";
const LOGIN = "openai-codex";
const PLACES = ["primary", "secondary"] as const;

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
  const windows = PLACES.flatMap((place) => {
    const window = limit?.[`${place}_window`];
    if (!window) return [];
    // Its place says nothing of its length.
    const length = lengthLabel(window.limit_window_seconds) ?? place;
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

function readHeaders(headers: HeaderMap): Usage["windows"] {
  return PLACES.flatMap((place) => {
    const figure = (name: string): number =>
      Number.parseFloat(headers[`x-codex-${place}-${name}`] ?? "");
    const label = lengthLabel(figure("window-minutes") * 60);
    const window = figures({ used_percent: figure("used-percent"), reset_at: figure("reset-at") });
    return label && window.usedPercent !== null ? { label, ...window } : [];
  });
}

export const openai: Rung = {
  quota(model, { openai: { usageUrl } }, deps) {
    if (!deps.credential(LOGIN)) return undefined;
    const source = endpointSource(deps, {
      provider: LOGIN,
      usageUrl,
      async read(send, { accountId }) {
        if (typeof accountId !== "string") {
          throw new UserError("the openai-codex login names no account; run /login");
        }
        const headers = { "chatgpt-account-id": accountId };
        return parse(await send(usageUrl ?? USAGE_URL, { headers }), accountId);
      },
    });
    return { source, bind: (usage) => bind(usage, model.id) };
  },
  readHeaders,
};
