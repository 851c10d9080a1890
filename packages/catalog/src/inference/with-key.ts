// A request to a service that needs a key: whether it may go, and what its answer shows of the key.

import type { AssistantMessageEvent } from "@mariozechner/pi-ai";
import { errorFor } from "@pi-thrift/extension-kit/pi/errors";
import { watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import type { Access } from "../access/access.ts";
import { fetchWithKey } from "../access/keys.ts";
import { causeToStop } from "../access/signs.ts";
import type { Respond, StreamRequest } from "../provider.ts";
import type { CatalogService, Closure } from "../services.ts";
import { errorAbout } from "./errors.ts";

export async function* respondWithKey(
  access: Access,
  service: CatalogService,
  request: StreamRequest,
  respond: Respond,
): AsyncGenerator<AssistantMessageEvent> {
  const { model, options } = request;
  const key = await access.open(service);
  if ("state" in key) {
    const error = errorAbout(model, `is not offered. ${key.why}`, "stop");
    yield { type: "error", reason: "error", error };
    return;
  }
  // The key is added last, so that neither the adapter nor another extension's hook sees it.
  const watcher = watchResponse(fetchWithKey(service, key, options.fetch ?? fetch));
  let closure: Closure | undefined;
  const send: typeof fetch = async (input, init) => {
    const response = await watcher.fetch(input, init);
    const cause = causeToStop(service, watcher.head(), Date.now());
    if (cause) closure = await access.stop(service, key, cause);
    return response;
  };
  for await (const event of respond({ ...request, options: { ...options, fetch: send } })) {
    if (event.type !== "error" || event.reason !== "error" || !watcher.head().status) {
      yield event;
      continue;
    }
    const said = event.error.errorMessage ?? "";
    const cause = !closure && causeToStop(service, watcher.answer(said), Date.now());
    if (cause) closure = await access.stop(service, key, cause);
    // A refusal may quote the key, and Pi saves errors in the session.
    const wordings = closure
      ? [closure.why, `${service.name} is stopped.`]
      : [said.replaceAll(key.value, "…")];
    yield { ...event, error: errorFor(event.error, wordings, closure && "stop") };
  }
}
