// Puts what a kind of service needs around the path that every request takes.
import { load } from "@pi-thrift/extension-kit";
import type { Respond } from "../provider.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { createResponder } from "./respond.ts";

export function createDispatcher(deps: CatalogDeps, stallSeconds: number | undefined): Respond {
  const respond = createResponder(deps, stallSeconds);
  return async function* dispatch(request) {
    const service = deps.registry.services.find((it) => it.provider === request.model.provider);
    if (service?.catalog.key) {
      const { respondWithKey } = await load(() => import("./with-key.ts"));
      yield* respondWithKey(deps.access, service, request, respond);
    } else if (service?.catalog.server?.truncates) {
      const { respondWithinWindow } = await load(() => import("./with-window.ts"));
      yield* respondWithinWindow(deps, service, request, respond);
    } else yield* respond(request);
  };
}
