// Which plans the user has, with which model, and in what order. It makes no request.
import { PLANS, RUNG_IDS, type RungId, rungOfProvider } from "../plans.ts";
import type { WaterfallSettings } from "../settings.ts";
import { Disabled, NoPlan } from "../usage/errors.ts";
import type { AnyModel, RungDeps } from "./rung.ts";

export interface Settings extends WaterfallSettings {
  projectOrder?: RungId[];
}

function isPaidBy(id: RungId, model: AnyModel, deps: RungDeps): boolean {
  const { needsNoLogin, keyVariables } = PLANS[id];
  const access = deps.access(model);
  return needsNoLogin || access === "login" || (access === "key" && keyVariables !== undefined);
}

/** The rung whose plan pays for this model. Undefined for one that a billed key reaches. */
export function rungOf(model: AnyModel, deps: RungDeps): RungId | undefined {
  const id = rungOfProvider(model.provider);
  return id && isPaidBy(id, model, deps) ? id : undefined;
}

function candidates(id: RungId, settings: Settings, deps: RungDeps): AnyModel[] {
  const wanted = settings.rungs[id].model ?? PLANS[id].model;
  return PLANS[id].providers.flatMap(
    (provider) => (wanted ? deps.findModel(provider, wanted) : deps.defaultModel(provider)) ?? [],
  );
}

function isSignedIn(id: RungId, deps: RungDeps): boolean {
  return PLANS[id].providers.some((provider) => {
    const model = deps.defaultModel(provider);
    return model !== undefined && isPaidBy(id, model, deps);
  });
}

/** Throws `Disabled` if the rung has no model that its plan pays for. */
export function planModel(id: RungId, settings: Settings, deps: RungDeps): AnyModel {
  const models = candidates(id, settings, deps);
  const model = models.find((each) => isPaidBy(id, each, deps));
  if (model) return model;
  const wanted = settings.rungs[id].model ?? PLANS[id].model;
  if (id === "free-pool") throw new Disabled(`the pool "${wanted}" is not on; see /free-pool`);
  const access = models.map((each) => deps.access(each));
  if (access.includes("not-in-plan")) throw new Disabled("the plan does not include this model");
  if (isSignedIn(id, deps)) throw new Disabled(`Pi has no model ${wanted}`);
  if (!access.includes("key")) throw new NoPlan("not signed in");
  throw new NoPlan("Pi has an API key for it, not a subscription login");
}

export function modelIdOf(id: RungId, settings: Settings, deps: RungDeps): string {
  const models = candidates(id, settings, deps);
  const model = models.find((each) => isPaidBy(id, each, deps)) ?? models[0];
  return model?.id ?? settings.rungs[id].model ?? PLANS[id].model ?? "";
}

function isReadable(id: RungId, deps: RungDeps): boolean {
  const { quotaLogin } = PLANS[id];
  return quotaLogin === undefined || (quotaLogin !== false && !!deps.credential(quotaLogin));
}

export function ownPlans(deps: RungDeps): RungId[] {
  return RUNG_IDS.filter((id) => id !== "free-pool" && isSignedIn(id, deps));
}

/** A project's file is a stranger's, so it can only rearrange or narrow the user's own order. */
export function orderOf({ order, projectOrder }: Settings, deps: RungDeps): RungId[] {
  const own = order ?? ownPlans(deps).filter((id) => isReadable(id, deps));
  return projectOrder?.filter((id) => own.includes(id)) ?? own;
}
