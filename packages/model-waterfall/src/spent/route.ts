// Where a build's role goes next. No one is there to ask, so a question goes back as an offer.
import { modelName, type Offer, type Route, type Work } from "@pi-thrift/core";
import { PLANS, type RungId } from "../plans.ts";
import { rungOf } from "../rungs/order.ts";
import type { Passed } from "../rungs/passed.ts";
import type { AnyModel } from "../rungs/rung.ts";
import type { Found, Quotas } from "./quotas.ts";
import { continueQuestion, refusalText, whatFollows } from "./when-spent.ts";

/** Of what is on a free service's terms, only a pool masks a build's secrets. */
function usable(order: RungId[]): RungId[] {
  return order.filter((id) => id === "free-pool" || !PLANS[id].freeTerms);
}

export function createRouter(
  quotas: Quotas,
  selected: () => AnyModel | undefined,
): (work: Work) => Promise<Route> {
  const { deps, settings } = quotas;
  const { whenSpent } = settings;
  const passed = new Map<RungId, Passed>();
  function remember(rungs: Passed[]): void {
    for (const each of rungs) passed.set(each.rung, each);
  }

  function offerOf({ choice }: Found): Offer | undefined {
    return choice && { model: choice.model, question: continueQuestion(choice.rung) };
  }

  /** Like a new session, except that it takes a free service only where it may move to one. */
  async function start(): Promise<Route> {
    const found = await quotas.best(usable(quotas.order()));
    const { choice, skipped } = found;
    remember(found.passed);
    const isFree = choice && PLANS[choice.rung].freeTerms && skipped.length > 0;
    if (choice && (!isFree || whenSpent === "switch")) return { kind: "send", model: choice.model };
    // A plan whose usage could not be read will do, if the user is working on it.
    const own = selected();
    const unread = skipped.find(({ provider }) => own && provider === rungOf(own, deps));
    if (own && unread?.state === "unknown") return { kind: "send", model: own };
    const reasons = skipped.map(({ provider, reason }) => `${provider}: ${reason}.`).join(" ");
    const why = `No plan is ready. ${reasons || "Sign in with /login, and see /waterfall."}`;
    const offer = whenSpent === "ask" ? offerOf(found) : undefined;
    if (found.passed.length === 0) return { kind: "none", why, offer };
    return { kind: "wait", untilMs: Math.min(...found.passed.map((p) => p.untilMs)), why, offer };
  }

  async function goBack(on: AnyModel, id: RungId, named: AnyModel | undefined): Promise<Route> {
    const order = quotas.order();
    const home = named && rungOf(named, deps);
    const better = [...passed.values()].filter(
      ({ rung }) =>
        rung !== id && home !== id && (rung === home || order.indexOf(rung) < order.indexOf(id)),
    );
    // Each role goes back in its own time, so a rung that has returned stays due.
    const { choice, passed: rest } = await quotas.wayBack(better);
    if (!choice) remember(rest);
    if (!choice || (PLANS[choice.rung].freeTerms && whenSpent !== "switch")) {
      return { kind: "send", model: on };
    }
    const model = named && choice.rung === home ? named : choice.model;
    return { kind: "send", model, news: `Back on ${PLANS[choice.rung].name}, which has reset.` };
  }

  return async ({ named, on = named, stays }) => {
    if (!on) return start();
    const id = rungOf(on, deps);
    if (!id) return { kind: "send", model: on };
    const mark = stays ? quotas.markOf(id) : await quotas.checkLimit(id, on);
    if (!mark) return goBack(on, id, named);
    const { kind, untilMs } = mark;
    const why = refusalText(id, mark, Date.now());
    const order = quotas.order();
    const found = await quotas.best(order.includes(id) ? usable(order) : []);
    remember(found.passed);
    if (kind === "spent") remember([{ rung: id, untilMs }]);
    const { choice } = found;
    const chosenBy = stays ? "user" : named ? "default" : "waterfall";
    const asked = stays && whenSpent === "switch" ? "ask" : whenSpent;
    const step = whatFollows({ whenSpent: asked, kind, next: choice?.rung, chosenBy });
    if (choice && step === "move") {
      const news = `${why} Continuing on ${PLANS[choice.rung].name} (${modelName(choice.model)}).`;
      return { kind: "send", model: choice.model, news };
    }
    const offer = step === "ask" ? offerOf(found) : undefined;
    const resets = asked === "switch" ? found.passed.map((each) => each.untilMs) : [];
    if (kind === "spent") resets.push(untilMs);
    if (resets.length === 0) return { kind: "none", why: `${why} See /waterfall.`, offer };
    return { kind: "wait", untilMs: Math.min(...resets), why, offer };
  };
}
