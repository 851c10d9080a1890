// Set-up in one screen: the free services that were found, to tick, and how to get the others.
import { type FreeModels, type FreeService, messageOf } from "@pi-thrift/core";
import { plainLine, plural } from "@pi-thrift/extension-kit";
import { type Item, pick } from "@pi-thrift/extension-kit/menu";
import { warn } from "@pi-thrift/extension-kit/output";
import { Policy } from "@pi-thrift/extension-kit/policy";
import { editSettings } from "@pi-thrift/extension-kit/settings";
import { serviceMayTrain } from "../membership/members.ts";
import type { Pool } from "../settings.ts";
import type { ScreenDeps } from "./page.ts";

const NOTE =
  "Your conversation, with the files in it, goes to the services that are ticked. Secrets are masked.";

/** What the user wants next. Undefined is Escape. */
export type ServicesChoice = "save" | "more" | undefined;

export interface ServiceOffer extends FreeService {
  /** Whether it can be ticked. */
  usable: boolean;
}

/** Those that can be used come first. */
export async function serviceOffers(
  { runtime, consent }: ScreenDeps,
  catalog: FreeModels,
): Promise<ServiceOffer[]> {
  const services = await catalog.services();
  const never = consent.training === "never";
  const models = runtime.roster.models();
  const offers = services.flatMap((service): ServiceOffer[] => {
    if (service.state === "off") return [];
    const own = models.filter(({ serviceId }) => serviceId === service.id);
    const mayTrain = own.length > 0 ? serviceMayTrain(service.id, own) : service.mayTrain !== false;
    const allowed = own.filter((each) => !never || each.mayTrain === false).length;
    const waits = service.state === "needs-billing" && !(never && mayTrain);
    return [{ ...service, mayTrain, models: allowed, usable: allowed > 0 || waits }];
  });
  return offers.sort((a, b) => Number(b.usable) - Number(a.usable));
}

export function describeOffer(offer: ServiceOffer, training: Policy["training"]): string {
  const { state, models, requestsPerDay, mayTrain, local, why, keyUrl, usable } = offer;
  if (!usable && mayTrain && training === "never") return 'may train, and "training" is "never"';
  if (state === "needs-key") return `get a free key at ${keyUrl?.replace(/^https:\/\//, "")}`;
  if (!usable) return local && state === "not-found" ? "not running" : (why ?? "no free model now");
  if (local) return `${plural(models, "model")}, on this machine, no limit`;
  const daily = requestsPerDay && `about ${plural(requestsPerDay, "request")} a day`;
  // Training comes first, since a narrow terminal cuts off the end.
  const parts = [
    mayTrain ? "may train" : "no training",
    state === "needs-billing" ? "free while its billing is off" : plural(models, "model"),
    daily,
  ];
  return parts.filter(Boolean).join(", ");
}

export function termsOf(offers: ServiceOffer[]): string[] {
  return offers.flatMap(({ terms }) => (terms ? plainLine(terms) : []));
}

/** Only the user knows. Services that they do not vouch for leave the pool. */
export async function askAboutAccounts(
  deps: ScreenDeps,
  catalog: FreeModels,
  pool: Pool,
): Promise<void> {
  const { ctx, consent } = deps;
  const open = (await catalog.services()).filter(
    ({ id, state }) => state === "needs-billing" && pool.services.includes(id),
  );
  if (open.length === 0) return;
  const list = (services: FreeService[]): string =>
    new Intl.ListFormat("en").format(services.map(({ name }) => name));
  const groups = open.length > 1 ? [open, ...open.map((each) => [each])] : [open];
  const chosen = await pick(ctx, {
    title: `Is billing off for ${list(open)}?`,
    note: "With billing on, the same requests are charged from the first token, and a key does not show which it is.",
    items: [
      { label: "I am not sure", detail: `leave ${list(open)} out`, value: [] },
      ...groups.map((value) => ({ label: `Billing is off for ${list(value)}`, value })),
    ],
    wraps: false,
  });
  let free = chosen?.value.map(({ id }) => id) ?? [];
  if (free.length > 0) {
    try {
      const edits = free.map((id) => ({ path: ["billing", id], value: "none" }));
      consent.billing = (await editSettings(consent.path, Policy, () => edits)).billing;
      await catalog.refresh();
    } catch (error) {
      warn(ctx, `The answer was not saved. ${messageOf(error)}`, "error");
      free = [];
    }
  }
  const left = open.map(({ id }) => id).filter((id) => !free.includes(id));
  pool.services = pool.services.filter((id) => !left.includes(id));
}

/** A key that will not do must not close the screen. */
async function askForKey({ ctx }: ScreenDeps, catalog: FreeModels, id: string): Promise<boolean> {
  try {
    return await catalog.askForKey(id, ctx);
  } catch (error) {
    warn(ctx, messageOf(error), "error");
    return false;
  }
}

/** Changes `pool.services`. `done` is the first row's label. */
export async function chooseServices(
  deps: ScreenDeps,
  catalog: FreeModels,
  pool: Pool,
  rows: { done: string; more?: string },
): Promise<ServicesChoice> {
  const { ctx, consent, name } = deps;
  const labelOf = ({ id, name, usable }: ServiceOffer): string =>
    `${pool.services.includes(id) ? "[x]" : usable ? "[ ]" : "   "} ${name}`;
  for (let last: string | undefined; ; ) {
    const offers = await serviceOffers(deps, catalog);
    const items: Item<ServiceOffer | ServicesChoice>[] = [
      { label: rows.done, detail: plural(pool.services.length, "service"), value: "save" },
      ...offers.map((value) => ({
        label: labelOf(value),
        detail: describeOffer(value, consent.training),
        value,
      })),
      ...(rows.more ? [{ label: rows.more, value: "more" as const }] : []),
    ];
    const note = [NOTE, ...termsOf(offers.filter(({ usable }) => usable))].join(" ");
    const start = offers.filter(({ id }) => id === last).map(labelOf)[0];
    const chosen = (
      await pick(ctx, { title: `Free services for pool ${name}`, note, items, start })
    )?.value;
    if (typeof chosen !== "object") return chosen;
    const { id, state, usable, keyUrl } = chosen;
    const wantsKey = state === "needs-key" || (state === "stopped" && keyUrl !== undefined);
    last = id;
    if (pool.services.includes(id)) pool.services = pool.services.filter((each) => each !== id);
    else if (usable || (wantsKey && (await askForKey(deps, catalog, id)))) {
      pool.services = [...pool.services, id];
    } else if (state === "not-found") await catalog.refresh();
  }
}
