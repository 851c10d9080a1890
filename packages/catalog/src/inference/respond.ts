// Every request to a free model: the guards, the notice, the wait, and what its outcome shows.

import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { THINKING_LEVELS, type ThinkingLevel } from "@pi-thrift/core/thinking";
import { load } from "@pi-thrift/extension-kit/lazy";
import { POLICY_FILE, readPolicy } from "@pi-thrift/extension-kit/policy";
import { plainText } from "@pi-thrift/extension-kit/text";
import { maskRequest } from "@pi-thrift/secrets/session";
import type { CatalogEntry } from "../listing.ts";
import type { Respond, StreamRequest } from "../provider.ts";
import type { RecordStore } from "../state/records.ts";
import type { Registry } from "../state/registry.ts";
import type { Selection } from "../state/selection.ts";
import type { ActiveSession } from "../state/session.ts";
import { type ResponseSummary, sendGuarded, summarizeResponse } from "./guarded-request.ts";
import { untilStalled } from "./stall.ts";

interface RespondDeps {
  session: ActiveSession;
  registry: Registry;
  records(): Promise<RecordStore>;
  selection(): Promise<Selection>;
}

async function approve(
  { registry, records }: RespondDeps,
  { model }: StreamRequest,
): Promise<CatalogEntry> {
  const name = modelName(model);
  const entry = registry.get(name);
  if (!entry) throw new UserError((await records()).explainBlocked(name));
  if (model.baseUrl !== entry.service.baseUrl) {
    throw new UserError(
      `${name} was pointed at an address that is not the approved one, so nothing was sent. Addresses are set in free-catalog.json.`,
    );
  }
  return entry;
}

function trainingError({ name, model }: CatalogEntry): UserError {
  const fact = model.mayTrain
    ? "may train on prompts"
    : "does not say whether it trains on prompts";
  return new UserError(
    `${name} ${fact}, and ${POLICY_FILE} says "training": "never", so nothing was sent. Choose another model with /free-catalog.`,
  );
}

/** `streamSimple` names Pi's level `reasoning`, and `stream` names it `reasoningEffort`. */
function levelIn({ options }: StreamRequest): ThinkingLevel {
  const given = options.reasoning ?? Reflect.get(options, "reasoningEffort");
  return THINKING_LEVELS.find((level) => level === given) ?? "off";
}

/** Notes the failure against the model, and gives the error to show. */
async function noteFailure(
  { registry, records }: RespondDeps,
  entry: CatalogEntry,
  pooled: boolean,
  { errorMessage = "" }: AssistantMessage,
  summary?: ResponseSummary,
): Promise<string> {
  const { readFailure } = await load(() => import("./failures.ts"));
  const response = { ...summary, body: summary?.body || errorMessage };
  const { failure, message } = readFailure(entry, response, pooled, Date.now());
  if (failure) registry.setFailure(entry.name, failure);
  if (failure?.kind === "withdrawn") return (await records()).explainBlocked(entry.name);
  return message ?? plainText(errorMessage);
}

export function createResponder(deps: RespondDeps, stallSeconds: number | undefined): Respond {
  const { session, registry } = deps;
  return async function* respond(request) {
    const { pooled, signal, fetch: send = fetch } = request.options;
    const entry = await approve(deps, request);
    const policy = await readPolicy(session.ctx?.cwd ?? process.cwd());
    if (policy.training === "never" && entry.model.mayTrain !== false) throw trainingError(entry);
    const selection = await deps.selection();
    await selection.beforeRequest(entry, pooled !== undefined);
    const mode = selection.modeFor(entry, levelIn(request), pooled?.thinking);
    const paced = entry.service.catalog.paced && !pooled;
    const pacing = paced ? await load(() => import("./pacing.ts")) : undefined;
    // After an abort the adapter sees the signal, sends nothing, and ends the reply as Pi expects.
    const record = await pacing?.waitForAllowance(entry, session, signal);
    // The model may have been withdrawn during the wait.
    if (record) await approve(deps, request);

    let summary: ResponseSummary | undefined;
    let attempted = false;
    const listen: typeof fetch = async (input, init) => {
      attempted = true;
      const response = await send(input, init);
      summary = await summarizeResponse(response);
      await record?.(summary);
      return response;
    };

    const { messages } = request.context;
    const masked = policy.secrets.mask ? await maskRequest(session.ctx, messages) : undefined;
    const context = { ...request.context, messages: masked?.messages ?? messages };
    const start = (
      options: StreamRequest["options"],
    ): Promise<AsyncIterable<AssistantMessageEvent>> =>
      sendGuarded(entry, mode, {
        ...request,
        context,
        options: { ...request.options, ...options },
      });
    // A pool watches its members itself, by its own limit.
    const events = pooled
      ? await start({ fetch: listen })
      : untilStalled(request, stallSeconds, listen, start);
    for await (const event of events) {
      if (event.type === "done") {
        registry.setFailure(entry.name);
        yield { ...event, message: masked?.restore(event.message) ?? event.message };
      } else if (event.type === "error" && event.reason === "error" && attempted) {
        const errorMessage = await noteFailure(deps, entry, Boolean(pooled), event.error, summary);
        yield { ...event, error: { ...event.error, errorMessage } };
      } else yield event;
    }
  };
}
