// GitHub Copilot's monthly allowance of premium requests.
import { UserError } from "@pi-thrift/core";
import * as v from "valibot";
import { endpointSource } from "../usage/endpoint.ts";
import { figuresOf, moment, parseAnswer, type Usage, used } from "../usage/usage.ts";
import { bound, type Rung } from "./rung.ts";

const PROVIDER = "github-copilot";

const Report = v.object({
  // A snapshot's own reset can be 0.
  quota_reset_date_utc: v.optional(v.unknown()),
  quota_reset_date: v.optional(v.unknown()),
  quota_snapshots: v.nullish(v.object({ premium_interactions: v.nullish(v.looseObject({})) })),
});

const figures = figuresOf(["percent_remaining", used.percentLeft], ["reset", moment.isoOrDate]);

function parse(text: string): Usage {
  const report = parseAnswer(Report, text);
  const premium = report.quota_snapshots?.premium_interactions;
  const reset = report.quota_reset_date_utc || report.quota_reset_date;
  if (premium?.unlimited === true) {
    if (premium.has_quota !== false) return { windows: [] };
    const windows = [{ label: "premium", ...figures({ percent_remaining: 0, reset }) }];
    return { windows, blocks: [{ reason: "GitHub says that the allowance is spent" }] };
  }
  // An entitlement of zero is a placeholder, even at 100% remaining.
  if (!(Number(premium?.entitlement) > 0)) {
    throw new UserError("GitHub reports no premium allowance for this plan");
  }
  const window = figures({ ...premium, reset });
  return { windows: [{ label: "premium", ...window }] };
}

/** An enterprise's token must go to that enterprise alone. */
export function copilotUsageUrl(enterpriseUrl: unknown): string {
  const written = String(enterpriseUrl || "github.com").trim();
  const domain = URL.parse(written.includes("://") ? written : `https://${written}`)?.hostname;
  if (!domain) throw new UserError("the login's enterprise domain is not valid; run /login");
  return `https://api.${domain}/copilot_internal/user`;
}

export const githubCopilot: Rung = {
  mayBillPastLimit: true,
  quota: (_model, { [PROVIDER]: { usageUrl } }, deps) => ({
    source: endpointSource(deps, {
      provider: PROVIDER,
      usageUrl,
      // Pi keeps the GitHub token in `refresh`; `access` is good only for inference.
      async read(send, { refresh, enterpriseUrl }) {
        const headers = {
          authorization: `token ${refresh}`,
          "x-github-api-version": "2025-04-01",
        };
        return parse(await send(usageUrl ?? copilotUsageUrl(enterpriseUrl), { headers }));
      },
    }),
    bind: ({ windows, blocks }) => ({ windows: windows.map(bound), blocked: blocks?.[0]?.reason }),
  }),
};
