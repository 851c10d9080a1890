// Follows the waterfall: which plan a role uses, and what it does when that plan is spent.
import type { Api, Model } from "@mariozechner/pi-ai";
import {
  find,
  MINUTE_MS,
  modelName,
  type Offer,
  type Route,
  UserError,
  WATERFALL_ROLE,
  type Work,
} from "@pi-thrift/core";
import { formatMoment } from "@pi-thrift/extension-kit";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import type { Config } from "../config.ts";
import type { ModelDeps, RoleEvent } from "./deps.ts";
import type { Failure } from "./failure.ts";
import { modelFor, type Role } from "./roles.ts";

/** A plan that keeps refusing after its stated resets is then an outage like any other. */
const MAX_REFUSALS = 10;

/** Roles with the same setting move together, so the user is asked once. */
interface Place {
  on?: Model<Api>;
  /** The offers that are open, or were declined. */
  offered: Set<string>;
}

/** Settings are read once for each run of a build, so they stand for that run. */
const PLACES = new WeakMap<Config, Map<string, Place>>();

function placeOf(deps: ModelDeps, role: Role): Place {
  const { config } = deps;
  const setting = config.roles[role] ?? `default ${modelName(modelFor(deps, role))}`;
  const places = PLACES.get(config) ?? new Map<string, Place>();
  const place = places.get(setting) ?? { offered: new Set<string>() };
  PLACES.set(config, places.set(setting, place));
  return place;
}

export function modelInUse(deps: ModelDeps, role: Role): Model<Api> {
  return placeOf(deps, role).on ?? modelFor(deps, role);
}

export interface RoleModel {
  /** Where the role is now, with no waiting. */
  route(): Promise<Route>;
  /** Waits until there is a model to use. Throws a `UserError` if there will be none. */
  next(): Promise<Model<Api>>;
  /** Whether the failure is one for `next` to deal with. */
  isSpent(failure: Failure): boolean;
  answered(): void;
}

export function followRole(
  deps: ModelDeps,
  role: Role,
  onEvent: (event: RoleEvent) => void,
): RoleModel {
  const { pi, config, signal, askToMove } = deps;
  const setting = config.roles[role];
  const own = modelFor(deps, role);
  const named = setting === WATERFALL_ROLE ? undefined : own;
  const work: Work = { named, stays: named && setting !== undefined };
  const place = placeOf(deps, role);
  let refusals = 0;

  async function route(): Promise<Route> {
    const waterfall = find(pi.events, "waterfall");
    return waterfall?.route({ ...work, on: place.on }) ?? { kind: "send", model: own };
  }

  /** Ends with an answer, or with `over`. Only a no is remembered. */
  async function offer({ model, question }: Offer, why: string, over: AbortSignal): Promise<void> {
    const key = `${why} ${modelName(model)}`;
    if (!askToMove || place.offered.has(key)) return;
    place.offered.add(key);
    const yes = await askToMove(`${why} ${question}`, AbortSignal.any([signal, over]));
    if (yes !== false) place.offered.delete(key);
    if (yes) place.on = model;
  }

  async function next(): Promise<Model<Api>> {
    const over = new AbortController();
    let told: number | undefined;
    try {
      for (;;) {
        const { on } = place;
        const found = await route();
        signal.throwIfAborted();
        if (place.on !== on) continue;
        if (found.kind === "send") {
          place.on = found.model;
          if (found.news)
            onEvent({ type: "model", model: modelName(found.model), news: found.news });
          return found.model;
        }
        const asked = found.offer && offer(found.offer, found.why, over.signal).catch(() => {});
        if (found.kind === "none") {
          await asked;
          if (place.on !== on) continue;
          throw new UserError(`The ${role} has no model. ${found.why}`);
        }
        const { untilMs, why } = found;
        const since = Date.now();
        const text = `${why} The ${role} waits until ${formatMoment(untilMs, since)}.`;
        if (told !== untilMs) onEvent({ type: "outage", text, long: told === undefined });
        told = untilMs;
        await countDown(Math.max(untilMs, since + 1000), {
          signal,
          show: (left) => onEvent({ type: "waiting", text: left && `Waiting ${left} for quota` }),
          // The user may sign in to another account meanwhile.
          isOver: () => place.on !== on || Date.now() - since > 5 * MINUTE_MS,
        });
        onEvent({ type: "waited", ms: Math.max(0, Date.now() - since) });
      }
    } finally {
      over.abort();
    }
  }

  return {
    route,
    next,
    isSpent: ({ planSpent }) => planSpent === true && ++refusals <= MAX_REFUSALS,
    answered() {
      refusals = 0;
    },
  };
}
