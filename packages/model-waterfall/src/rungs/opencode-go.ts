// OpenCode Go. Its key also serves the pay-per-use Zen, so only its usage shows that there is a plan.
import * as v from "valibot";
import { endpointSource } from "../usage/endpoint.ts";
import { figuresOf, moment, parseAnswer, type Usage, used } from "../usage/usage.ts";
import { bindAll, type Rung } from "./rung.ts";

const USAGE_URL = "https://opencode.ai/zen/go/v1/usage";
const Window = v.nullish(v.looseObject({ status: v.nullish(v.string()) }));
const Report = v.object({ usage: v.object({ rolling: Window, weekly: Window, monthly: Window }) });
const figures = figuresOf(["percent", used.percent], ["resetsAt", moment.iso]);

function parse(text: string): Usage {
  const { usage } = parseAnswer(Report, text);
  const windows = Object.entries(usage).flatMap(([label, window]) => {
    if (!window) return [];
    const spent = window.status === "rate-limited";
    return { label, ...figures(spent ? { ...window, percent: 100 } : window) };
  });
  return { windows };
}

export const opencodeGo: Rung = {
  mayBillPastLimit: true,
  quota: ({ provider }, { "opencode-go": { usageUrl } }, deps) => ({
    source: endpointSource(deps, {
      provider,
      usageUrl,
      noPlanStatus: 403,
      read: async (send) => parse(await send(usageUrl ?? USAGE_URL)),
    }),
    bind: bindAll,
  }),
};
