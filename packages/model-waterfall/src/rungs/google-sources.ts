// The two ways to read Antigravity's quota: its HTTP API, and Google's own CLI.
import { UserError } from "@pi-thrift/core";
import * as v from "valibot";
import { CLI_TIMEOUT_SECONDS, runCli } from "../usage/cli.ts";
import { endpointSource } from "../usage/endpoint.ts";
import { Disabled } from "../usage/errors.ts";
import type { UsageSource } from "../usage/reader.ts";
import { figuresOf, moment, Name, parseAnswer, used, type Window } from "../usage/usage.ts";
import type { RungDeps } from "./rung.ts";

const ACCOUNT_HOST = "https://cloudcode-pa.googleapis.com";
// The other host can report untouched quota while usage accrues.
const QUOTA_HOST = "https://daily-cloudcode-pa.googleapis.com";
/** Before this version, "/usage" is sent to a model as a prompt. */
const OLDEST_AGY = "1.1.11";

const httpFigures = figuresOf(["remainingFraction", used.fractionLeft], ["resetTime", moment.iso]);
const agyFigures = figuresOf(["remaining_fraction", used.fractionLeft], ["reset_time", moment.iso]);

const Groups = v.pipe(
  v.nullish(v.array(v.object({ buckets: v.nullish(v.array(v.looseObject({})), []) })), []),
  // A disabled bucket's figure is not a quota that can be drawn on.
  v.transform((groups) => groups.flatMap(({ buckets }) => buckets).filter((b) => !b.disabled)),
);

const Project = v.object({
  cloudaicompanionProject: v.union([v.string(), v.object({ id: v.string() })]),
});
const Summary = v.object({ groups: Groups });
const Models = v.object({
  models: v.nullish(v.record(v.string(), v.object({ quotaInfo: v.optional(v.unknown()) })), {}),
});
const AgyReport = v.object({
  status: v.literal("SUCCESS"),
  command: v.object({ data: Summary }),
});

function windowOf(id: unknown, figures: Omit<Window, "label">): Window {
  return { label: v.parse(v.fallback(Name, ""), id), ...figures };
}

export function cloudCodeSource(deps: RungDeps, provider: string, usageUrl?: string): UsageSource {
  return endpointSource(deps, {
    provider,
    usageUrl,
    async read(send) {
      const call = (origin: string, method: string, json: unknown): Promise<string> =>
        send(`${(usageUrl ?? origin).replace(/\/$/, "")}/v1internal:${method}`, { json });
      const metadata = { ideType: "ANTIGRAVITY" };
      const account = await call(ACCOUNT_HOST, "loadCodeAssist", { metadata });
      const found = parseAnswer(Project, account).cloudaicompanionProject;
      const project = typeof found === "string" ? found : found.id;
      const [summary, models] = await Promise.all([
        call(QUOTA_HOST, "retrieveUserQuotaSummary", { project }),
        call(QUOTA_HOST, "fetchAvailableModels", { project }),
      ]);
      const { groups } = parseAnswer(Summary, summary);
      const buckets = groups.map((bucket) => windowOf(bucket.bucketId, httpFigures(bucket)));
      const listed = Object.entries(parseAnswer(Models, models).models);
      const variants = listed.map(([id, model]) => windowOf(id, httpFigures(model.quotaInfo)));
      return { windows: [...buckets, ...variants] };
    },
  });
}

function checkVersion(output: string): void {
  const versions = output.match(/\d+\.\d+\.\d+/g);
  if (!versions) throw new UserError("agy did not give its version");
  // An update notice may name a newer version beside the one that runs.
  const old = versions.find((each) => each.localeCompare(OLDEST_AGY, "en", { numeric: true }) < 0);
  if (old) throw new Disabled(`agy ${old} is too old; update it to ${OLDEST_AGY} or later`);
}

export function agySource({ env }: RungDeps): UsageSource {
  return {
    timeoutSeconds: CLI_TIMEOUT_SECONDS,
    // Nothing that agy reports or documents tells its accounts apart.
    account: () => undefined,
    async read(signal) {
      checkVersion(await runCli(["agy", "--version"], env, signal));
      const text = await runCli(["agy", "-p", "/usage", "--output-format", "json"], env, signal);
      const buckets = parseAnswer(AgyReport, text).command.data.groups;
      return { windows: buckets.map((bucket) => windowOf(bucket.id, agyFigures(bucket))) };
    },
  };
}
