// Holds one service to what the catalog assumes of it: its lists, and then one tiny request.

import { normalizeContext } from "@mariozechner/pi-ai";
import { createAccess } from "@pi-thrift/catalog/access/access";
import { fetchWithKey, type Key, keyHeaders } from "@pi-thrift/catalog/access/keys";
import { causeToStop } from "@pi-thrift/catalog/access/signs";
import type { ServiceRecord } from "@pi-thrift/catalog/evidence/service-record";
import { updateRecord } from "@pi-thrift/catalog/evidence/update-record";
import { sendGuarded } from "@pi-thrift/catalog/inference/guarded-request";
import { bestFirst, type Listing } from "@pi-thrift/catalog/listing";
import { readerFor } from "@pi-thrift/catalog/lists/index";
import { piModel } from "@pi-thrift/catalog/provider";
import { readDailyUse } from "@pi-thrift/catalog/refresh/daily-use";
import { readService } from "@pi-thrift/catalog/refresh/sources";
import type { CatalogService } from "@pi-thrift/catalog/services";
import { formatDuration, formatMoment, plainLine, plural } from "@pi-thrift/extension-kit";
import { describeLimit } from "@pi-thrift/quota/ledger/ledger";
import { readLimits } from "@pi-thrift/quota/refusals/headers";
import { type ErrorResponse, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import { usableIn } from "./collect.ts";

const PROMPT = "Reply with the word OK.";
const MAX_TOKENS = 256;
const TIMEOUT_MS = 60_000;

type Watch = (response: ErrorResponse) => void;

export interface ProbeResult {
  verdict: "ok" | "skipped" | "MISMATCH";
  text: string;
}

const fine = (text: string): ProbeResult => ({ verdict: "ok", text });
const skipped = (text: string): ProbeResult => ({ verdict: "skipped", text });
const mismatch = (text: string): ProbeResult => ({ verdict: "MISMATCH", text });

function checkLists({ catalog }: CatalogService, record: ServiceRecord): ProbeResult[] {
  const { sources, oddRows, models } = record;
  const findings = Object.entries(sources).map(([name, { rows, failure }]) =>
    failure
      ? mismatch(`the ${name} cannot be read: ${failure.why}`)
      : fine(`the ${name} has ${plural(rows.length, "row")}`),
  );
  if (findings.some(({ verdict }) => verdict !== "ok")) return findings;
  if (oddRows > 0) findings.push(mismatch(`${plural(oddRows, "row")} cannot be read`));
  const unverified = models.filter(
    ({ verdict, kind }) => verdict === "unverified" && kind === "chat",
  );
  for (const [reason, group] of Map.groupBy(unverified, ({ reason }) => reason)) {
    const such = `${plural(group.length, "model")} unverified, such as ${group[0]?.id}`;
    // A keyed service's list always has such rows.
    findings.push((catalog.key ? fine : mismatch)(`${such}: ${reason}`));
  }
  const { length } = usableIn(record);
  return [...findings, (length > 0 ? fine : mismatch)(plural(length, "free chat model"))];
}

function checkLimits({ allowances }: Listing, { headers = {} }: ErrorResponse): ProbeResult[] {
  const stated = readLimits(headers, Date.now()).filter(({ unit }) => unit === "requests");
  return stated.map((limit) => {
    const documented = allowances.some(
      ({ requests, windowMs }) => requests === limit.limit && windowMs === limit.windowMs,
    );
    const text = `its headers allow ${limit.limit} ${describeLimit(limit)}`;
    const expected = allowances.map((it) => `${it.requests} in ${formatDuration(it.windowMs)}`);
    return documented ? fine(text) : mismatch(`${text}; documented: ${expected.join(", ")}`);
  });
}

/** Sent as Pi would send it, with a system prompt, a tool and a thinking mode. */
async function checkRequest(
  service: CatalogService,
  model: Listing,
  key: Key | undefined,
  watch: Watch,
): Promise<ProbeResult[]> {
  const watcher = watchResponse(key ? fetchWithKey(service, key, fetch) : fetch);
  const tool = {
    name: "noop",
    description: "Not needed.",
    parameters: { type: "object", properties: {} },
  };
  const context = normalizeContext({
    systemPrompt: "Be brief.",
    tools: model.tools ? [tool] : [],
    messages: [{ role: "user", content: PROMPT, timestamp: Date.now() }],
  });
  const options = {
    maxTokens: MAX_TOKENS,
    signal: AbortSignal.timeout(TIMEOUT_MS),
    fetch: watcher.fetch,
  };
  const entry = { name: `${service.provider}/${model.id}`, service, model };
  const call = {
    model: piModel(service, model),
    context,
    options,
  };
  const reply = await (await sendGuarded(entry, model.modes[0], call)).result();

  const answer = watcher.answer(reply.errorMessage);
  watch(reply.errorMessage ? answer : watcher.head());
  const limits = checkLimits(model, answer);
  if (reply.errorMessage) {
    const now = Date.now();
    const { kind, retryAfterMs } = readRefusal(answer, now);
    const until = retryAfterMs ? `, until ${formatMoment(now + retryAfterMs, now)}` : "";
    const words = plainLine(
      key ? reply.errorMessage.replaceAll(key.value, "…") : reply.errorMessage,
      200,
    );
    return [mismatch(`${model.id} did not answer (${kind}${until}): ${words}`), ...limits];
  }
  return [
    reply.content.length > 0
      ? fine(`${model.id} answered with ${key ? key.place : "no key"}`)
      : mismatch(`${model.id} gave an empty reply`),
    ...(reply.usage.totalTokens > 0 ? [] : [mismatch("the reply has no token counts")]),
    ...limits,
  ];
}

export async function probe(service: CatalogService): Promise<ProbeResult[]> {
  const { key: needsKey, server } = service.catalog;
  const access = createAccess({ setClosure() {}, warn() {} });
  const key = needsKey && (await access.open(service));
  if (key && "state" in key) return [skipped(key.why)];
  let cause: ReturnType<typeof causeToStop>;
  const onResponse: Watch = (response) => {
    cause ??= causeToStop(service, response, Date.now());
  };
  const keyed = key ? { headers: keyHeaders(service, key), onResponse } : {};
  const results = await readService(service, needsKey?.publicList ? {} : keyed);
  if (server && results.list?.kind === "down") return [skipped(`not found at ${service.rootUrl}`)];
  const record = updateRecord(undefined, results, await readerFor(service), Date.now());
  const findings = checkLists(service, record);
  if (needsKey?.usagePath) {
    const use = await readDailyUse(service, keyed);
    findings.push(
      use
        ? fine(`the key has used ${use.used} of today's ${use.limit} requests`)
        : mismatch(`${needsKey.usagePath} does not give the day's free requests`),
    );
  }
  const [best] = usableIn(record).sort(bestFirst);
  if (best && !cause) findings.push(...(await checkRequest(service, best, key, onResponse)));
  if (key && cause) findings.push(mismatch((await access.stop(service, key, cause)).why));
  return findings;
}
