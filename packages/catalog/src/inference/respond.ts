// Every request to a free model: the guards, the notice, the wait, and what its outcome shows.

import { modelName, THINKING_LEVELS, type ThinkingLevel, UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { POLICY_FILE, readPolicy } from "@pi-thrift/extension-kit/policy";
import { watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import { adviceFor, withAdvice } from "@pi-thrift/replies/advice";
import { trackLostReplies } from "@pi-thrift/replies/alone";
import { maskRequest } from "@pi-thrift/secrets/session";
import type { CatalogEntry } from "../listing.ts";
import type { Respond, StreamRequest } from "../provider.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { watchAlone } from "./alone.ts";
import { spentError } from "./errors.ts";
import { sendGuarded } from "./guarded-request.ts";

type RespondDeps = CatalogDeps<"session" | "registry" | "records" | "selection">;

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

/** `streamSimple` names Pi's level `reasoning`, and `stream` names it `reasoningEffort`. */
function levelIn({ options }: StreamRequest): ThinkingLevel {
  const given = options.reasoning ?? Reflect.get(options, "reasoningEffort");
  return THINKING_LEVELS.find((level) => level === given) ?? "off";
}

export function createResponder(deps: RespondDeps, stallSeconds: number | undefined): Respond {
  const { session, registry } = deps;
  const lost = trackLostReplies();
  return async function* respond(request) {
    const { model, options } = request;
    const { pooled, fetch: send = fetch } = options;
    const entry = await approve(deps, request);
    const policy = await readPolicy(session.ctx?.cwd ?? process.cwd());
    const { mayTrain } = entry.model;
    if (policy.training === "never" && mayTrain !== false) {
      const fact = mayTrain ? "may train on prompts" : "does not say whether it trains on prompts";
      throw new UserError(
        `${entry.name} ${fact}, and ${POLICY_FILE} says "training": "never", so nothing was sent. Choose another model with /free-catalog.`,
      );
    }
    const selection = await deps.selection();
    await selection.beforeRequest(entry, pooled !== undefined);
    const mode = selection.modeFor(entry, levelIn(request), pooled?.thinking);
    const paced = entry.service.catalog.paced && !pooled;
    const pacing = paced ? await load(() => import("./pacing.ts")) : undefined;
    // After an abort the adapter sees the signal, sends nothing, and ends the reply as Pi expects.
    const { record, spentUntilMs } =
      (await pacing?.waitForAllowance(entry, session, request)) ?? {};
    if (spentUntilMs) {
      yield { type: "error", reason: "error", error: spentError(model, spentUntilMs) };
      return;
    }
    // The model may have been withdrawn during the wait.
    if (record) await approve(deps, request);

    const watcher = watchResponse(send);
    let attempted = false;
    const listen: typeof fetch = async (input, init) => {
      attempted = true;
      const response = await watcher.fetch(input, init);
      if (response.ok) await record?.(watcher.head());
      return response;
    };

    // A pool watches and mends its members' replies itself.
    const { messages: history } = request.context;
    const messages = pooled
      ? history
      : withAdvice(history, adviceFor(history, lost.lastLoss(history)));
    const masks = policy.secrets.mask && !entry.service.local;
    const masked = masks ? await maskRequest(session.ctx, messages) : undefined;
    const context = { ...request.context, messages: masked?.messages ?? messages };
    const start = (changed: StreamRequest["options"]): ReturnType<typeof sendGuarded> =>
      sendGuarded(entry, mode, { model, context, options: { ...options, ...changed } });
    const watch = { stallSeconds, lost, sent: context.messages, fetch: listen, watcher };
    const events = pooled ? await start({ fetch: listen }) : watchAlone(request, watch, start);
    for await (const event of events) {
      if (event.type === "lost") yield { type: "error", reason: "error", error: event.message };
      else if (event.type === "done") {
        registry.setFailure(entry.name);
        yield { ...event, message: masked?.restore(event.message) ?? event.message };
      } else if (event.type === "error" && event.reason === "error" && attempted) {
        const response = watcher.answer(event.error.errorMessage);
        if (Number(response.status) >= 300) await record?.(response);
        const { noteFailure } = await load(() => import("./failures.ts"));
        yield { ...event, error: await noteFailure(deps, entry, request, event.error, response) };
      } else yield event;
    }
  };
}
