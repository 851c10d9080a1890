// A request to a server that would drop part of a long one and answer all the same.
import type { AssistantMessageEvent } from "@mariozechner/pi-ai";
import { MINUTE_MS, modelName } from "@pi-thrift/core";
import { request as httpRequest } from "@pi-thrift/extension-kit/http";
import { PI_CUES } from "@pi-thrift/extension-kit/pi/errors";
import { CAUTIOUS_RATIO, roughHistoryTokens } from "@pi-thrift/quota/size/estimate";
import { updateRecord } from "../evidence/update-record.ts";
import type { Listing } from "../listing.ts";
import { readerFor } from "../lists/index.ts";
import { LEAST_WINDOW_TOKENS } from "../lists/servers.ts";
import type { Respond, StreamRequest } from "../provider.ts";
import { readService } from "../refresh/sources.ts";
import type { CatalogService } from "../services.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { errorAbout } from "./errors.ts";

const LOAD_LIMITS = { timeoutMs: 10 * MINUTE_MS, maxBytes: 2 ** 20 };

type WindowDeps = CatalogDeps<"registry" | "records">;

/** The model as the server has it now. Undefined if it does not answer, or no longer lists it. */
async function readModel(
  { registry, records }: WindowDeps,
  service: CatalogService,
  { model, options }: StreamRequest,
): Promise<Listing | undefined> {
  const results = await readService(service, { signal: options.signal });
  if (results.list?.kind !== "rows") return undefined;
  const readList = await readerFor(service);
  const { models } = updateRecord(undefined, results, readList, Date.now());
  const found = models.find(({ id }) => id === model.id);
  const known = registry.get(modelName(model))?.model;
  const resized = !found?.windowAssumed && found?.contextTokens !== known?.contextTokens;
  if (resized || found?.unsupported || found?.verdict !== "free") {
    await (await records()).update(service, (last) =>
      updateRecord(last, results, readList, Date.now()),
    );
  }
  return found;
}

/** A server loads and unloads models by itself, so this is asked before every request. */
async function loadedWindow(
  deps: WindowDeps,
  service: CatalogService,
  request: StreamRequest,
): Promise<number | undefined> {
  let found = await readModel(deps, service, request);
  const { loadPath } = service.catalog.server ?? {};
  if (found?.windowAssumed && found.verdict === "free" && loadPath) {
    const load = { method: "post", json: { model: found.id }, signal: request.options.signal };
    // If it cannot be loaded, the request itself will bring the server's reason.
    await httpRequest(service.rootUrl + loadPath, { ...load, ...LOAD_LIMITS }).catch(() => {});
    found = await readModel(deps, service, request);
  }
  return found?.windowAssumed ? LEAST_WINDOW_TOKENS : found?.contextTokens;
}

export async function* respondWithinWindow(
  deps: WindowDeps,
  service: CatalogService,
  request: StreamRequest,
  respond: Respond,
): AsyncGenerator<AssistantMessageEvent> {
  const { model, context } = request;
  const known = deps.registry.get(modelName(model))?.model.contextTokens;
  const window = known && ((await loadedWindow(deps, service, request)) ?? known);
  const tokens = Math.ceil(roughHistoryTokens(context.messages) * CAUTIOUS_RATIO);
  if (!window || tokens <= window) return yield* respond(request);
  const rest = `was sent nothing: the request ${PI_CUES.compact}, and ${service.name} would drop part of it. Its maximum context length is ${window} tokens, and this may be up to ${tokens}. Load it with a larger window, or use context shaping.`;
  yield { type: "error", reason: "error", error: errorAbout(model, rest, "compact") };
}
