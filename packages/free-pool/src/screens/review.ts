// What the user agrees to by saving a pool: above all, who may receive the conversation.
import { find, isLocalModel, modelRef } from "@pi-thrift/core";
import type { Connection, Lookup } from "../connections.ts";
import { billingOf, type Consent, isFreeWithKey, mayTrain } from "../consent/rules.ts";
import { isRoundRobin } from "../routing/schedule.ts";
import { type Pool, poolModel } from "../settings.ts";
import type { PoolCursor } from "../state/ledger-notes.ts";
import { describeCaveat } from "./costs.ts";
import { describeMember, describeRules } from "./describe.ts";
import type { Draft } from "./draft.ts";
import { heading, muted, type PageLine, type ScreenDeps, warning } from "./page.ts";
import { describeOffer, serviceOffers, termsOf } from "./services.ts";

function training(connections: Connection[], consent: Consent): PageLine {
  const doubtful = connections.filter((each) => mayTrain(each) !== false);
  if (doubtful.length === 0) {
    const local = connections.every(({ model }) => isLocalModel(model));
    return local ? "    It stays on this machine." : "    Says that it does not train on it.";
  }
  const ids = doubtful.map(({ model }) => model.id).join(", ");
  const which = doubtful.length < connections.length ? ` (${ids})` : "";
  if (consent.training === "never")
    return warning(`    Skipped${which}: it may train on prompts, and "training" is "never".`);
  return doubtful.some(mayTrain)
    ? warning(`    May train on it${which}.`)
    : `    May train on it${which}: its terms decide.`;
}

function cost(connections: Connection[], consent: Consent): PageLine {
  const billing = new Set(connections.map((each) => billingOf(each, consent)));
  if (billing.has("unanswered"))
    return warning("    Can be billed. Skipped until you say whether it may charge you.");
  if (billing.has("allowed"))
    return warning("    May charge you, when the wait for the free members has run out.");
  if (billing.has("none")) return "    Free: you have said that this key cannot be billed.";
  return connections.every(({ model, free }) => free || isLocalModel(model) || isFreeWithKey(model))
    ? "    Free."
    : warning("    Your own connection: your plan decides whether it is free.");
}

function recipients({ consent, ctx }: ScreenDeps, pool: Pool, lookup: Lookup): PageLine[] {
  const byProvider = Map.groupBy(pool.members, ({ model }) => modelRef(model).provider);
  return [...byProvider].flatMap(([provider, members]): PageLine[] => {
    const connections = members.flatMap(({ model }) => lookup(model) ?? []);
    const [first] = connections;
    if (!first)
      return [`  ${provider}`, "    Not listed now. It joins when it is, on its own terms."];
    const hosts = new Set(connections.flatMap(({ model }) => URL.parse(model.baseUrl)?.host ?? []));
    const where = hosts.size > 0 ? ` (${[...hosts].join(", ")})` : "";
    return [
      `  ${first.free?.service ?? ctx.modelRegistry.getProviderDisplayName(provider)}${where}`,
      cost(connections, consent),
      training(connections, consent),
    ];
  });
}

function memberLines(
  { runtime, consent, name }: ScreenDeps,
  pool: Pool,
  lookup: Lookup,
): PageLine[] {
  const saved = runtime.extension.pools.get(name);
  const before = new Set(saved?.members.map(({ model }) => model));
  const lines = pool.members.map((member, at) => {
    const isNew = saved && !before.has(member.model);
    const connection = lookup(member.model);
    const notes = [
      isNew && "new",
      describeMember(member, pool),
      connection ? describeCaveat(connection, consent) : "no longer listed",
    ];
    const note = notes.filter(Boolean).join(", ");
    return `  ${at + 1}. ${member.model}${note && ` (${note})`}`;
  });
  for (const { model } of pool.members) before.delete(model);
  return [...lines, ...[...before].map((model) => `  Removed: ${model}`)];
}

async function serviceLines(deps: ScreenDeps, { services }: Pool): Promise<PageLine[]> {
  const catalog = find(deps.runtime.extension.pi.events, "freeModels");
  const offers = catalog
    ? (await serviceOffers(deps, catalog)).filter(({ id }) => services.includes(id))
    : [];
  return [
    ...offers.map((offer) => `  ${offer.name}: ${describeOffer(offer, deps.consent.training)}`),
    ...termsOf(offers).map((terms) => warning(`  ${terms}`)),
  ];
}

export async function reviewLines(
  deps: ScreenDeps,
  draft: Draft,
  cursor?: PoolCursor,
): Promise<PageLine[]> {
  const { pool } = draft;
  const lookup = deps.runtime.lookup(deps.ctx);
  const restarts = draft.restart && isRoundRobin(pool);
  return [
    pool.enabled
      ? `The pool will be on, as the model ${poolModel(deps.name)}.`
      : "The pool will be off.",
    "",
    heading("Who may receive the conversation, with the files and output in it"),
    ...(await serviceLines(deps, pool)),
    ...recipients(deps, pool, lookup),
    muted("  A gateway passes it on to whoever runs the model."),
    "",
    heading("Members"),
    ...memberLines(deps, pool, lookup),
    ...(pool.services.length > 0
      ? ["  The services' free models, strongest first, as they come and go."]
      : []),
    ...pool.exclude.map((model) => `  Left out: ${model}`),
    "",
    ...describeRules(pool, restarts ? undefined : cursor),
    ...(restarts
      ? ["The passes begin again. No quota is refunded and no cooldown is cleared."]
      : []),
  ];
}
