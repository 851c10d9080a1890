// Kimi Code. Usage comes as counts and as ratios, and a ratio can read 0 when the counts are spent.
import * as v from "valibot";
import { endpointSource } from "../usage/endpoint.ts";
import {
  figuresOf,
  moment,
  parseAnswer,
  type Usage,
  used,
  type WindowFigures,
} from "../usage/usage.ts";
import { bindAll, lengthLabel, type Rung } from "./rung.ts";

const USAGE_URL = "https://api.kimi.com/coding/v1/usages";
const UNIT_SECONDS: Record<string, number> = {
  TIME_UNIT_SECOND: 1,
  TIME_UNIT_MINUTE: 60,
  TIME_UNIT_HOUR: 3600,
  TIME_UNIT_DAY: 86_400,
};
const RATIOS = {
  limit_5h: "5-hour",
  limit_7d: "weekly",
  limit_month_total: "monthly",
  limit_month_code: "monthly code",
};

const Counts = v.looseObject({});
const Report = v.object({
  usage: v.nullish(Counts),
  limits: v.nullish(
    v.array(
      v.object({
        window: v.nullish(v.object({ duration: v.unknown(), timeUnit: v.string() })),
        detail: Counts,
      }),
    ),
    [],
  ),
  usages: v.nullish(v.record(v.string(), v.unknown()), {}),
});

const countFigures = figuresOf(["share", used.fraction], ["resetTime", moment.iso]);
const ratioFigures = figuresOf(["used_ratio", used.fraction], ["reset_time", moment.iso]);

/** Counts are strings, and are left out when they are zero. */
function counted({ limit, used, remaining, resetTime }: Record<string, unknown>): WindowFigures {
  const spent = used ?? Number(limit) - Number(remaining ?? 0);
  return countFigures({ share: Number(spent) / Number(limit), resetTime });
}

function parse(text: string): Usage {
  const { usage, limits, usages } = parseAnswer(Report, text);
  const short = limits.map(({ window, detail }) => {
    const seconds = Number(window?.duration) * (UNIT_SECONDS[window?.timeUnit ?? ""] ?? 0);
    return { label: lengthLabel(seconds) ?? "short", ...counted(detail) };
  });
  const weekly = usage ? [{ label: "weekly", ...counted(usage) }] : [];
  const ratios = Object.entries(RATIOS).flatMap(([key, label]) =>
    usages[key] ? { label, ...ratioFigures({ used_ratio: 0, ...Object(usages[key]) }) } : [],
  );
  return { windows: [...short, ...weekly, ...ratios] };
}

export const kimiCoding: Rung = {
  quota: ({ provider }, { "kimi-coding": { usageUrl } }, deps) => ({
    source: endpointSource(deps, {
      provider,
      usageUrl,
      read: async (send) => parse(await send(usageUrl ?? USAGE_URL)),
    }),
    bind: bindAll,
  }),
};
