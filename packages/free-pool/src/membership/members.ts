// The members of a pool that names services: whatever the catalog has for them now.
import type { FreeModel } from "@pi-thrift/core";
import { MAX_MEMBERS, newMember, type Pool } from "../settings.ts";
import type { AcceptedTerms } from "../state/accepted-terms.ts";
import type { TrackRecord } from "../state/track-records.ts";
import { rank } from "./rank.ts";

export interface Membership {
  /** The pool with all its members: the named ones, and then its services' by rank. */
  pool: Pool;
  /** Why each member that is not named has its place. */
  reasons: Map<string, string>;
  /** The services that did not train on prompts when the user accepted them, and now may. */
  changed: string[];
}

/** One that does not say counts as one that may. */
export function serviceMayTrain(serviceId: string, models: FreeModel[]): boolean {
  return models.some((each) => each.serviceId === serviceId && each.mayTrain !== false);
}

/** The catalog's models that can do an agent's work. */
export function codingModels(models: FreeModel[]): FreeModel[] {
  return models.filter(({ tools }) => tools);
}

export function membershipOf(
  pool: Pool,
  catalog: FreeModel[],
  records: Record<string, TrackRecord>,
  accepted: AcceptedTerms["services"],
): Membership {
  const taken = new Set([...pool.members.map(({ model }) => model), ...pool.exclude]);
  const offered = codingModels(catalog).filter(
    ({ name, serviceId }) => pool.services.includes(serviceId) && !taken.has(name),
  );
  const isAccepted = ({ serviceId, mayTrain }: FreeModel): boolean =>
    mayTrain === false || accepted[serviceId]?.mayTrain !== false;
  const ranked = rank(offered.filter(isAccepted), records).slice(0, MAX_MEMBERS);
  return {
    pool: { ...pool, members: [...pool.members, ...ranked.map(({ name }) => newMember(name))] },
    reasons: new Map(ranked.map(({ name, reason }) => [name, reason])),
    changed: [
      ...new Set(offered.filter((each) => !isAccepted(each)).map((each) => each.serviceId)),
    ],
  };
}
