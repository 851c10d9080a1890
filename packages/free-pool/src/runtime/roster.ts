// Joins membership to the catalog and the disk.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { type FreeModel, find, type RankedModel, SECOND_MS } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import {
  codingModels,
  type Membership,
  membershipOf,
  serviceMayTrain,
} from "../membership/members.ts";
import { rank } from "../membership/rank.ts";
import type { Pool } from "../settings.ts";
import { ACCEPTED_TERMS_FILE, acceptedTermsFile } from "../state/accepted-terms.ts";
import {
  addTo,
  TRACK_RECORDS_FILE,
  type TrackRecord,
  trackRecordsFile,
} from "../state/track-records.ts";
import { writeBehind } from "../state/write-behind.ts";

export interface Roster {
  /** The catalog's models that could be members. */
  models(): FreeModel[];
  /** The same, strongest first. */
  ranked(): RankedModel[];
  /** Throws if the record of what the user accepted is damaged. */
  membership(pool: Pool): Membership;
  /** Notes that the user has seen what these services do with prompts now. */
  accept(services: string[]): Promise<void>;
  records(): Record<string, TrackRecord>;
  note(model: string, more: Partial<TrackRecord>): void;
  flush(): Promise<void>;
}

export function createRoster(pi: ExtensionAPI): Roster {
  const tracked = writeBehind(trackRecordsFile(statePath(TRACK_RECORDS_FILE)), SECOND_MS);
  const terms = writeBehind(acceptedTermsFile(statePath(ACCEPTED_TERMS_FILE)), 0);
  const roster: Roster = {
    models: () => codingModels(find(pi.events, "freeModels")?.list() ?? []),
    ranked: () => rank(roster.models(), roster.records()),
    membership(pool) {
      if (pool.services.length === 0) return { pool, reasons: new Map(), changed: [] };
      const models = roster.models();
      // A service that was written in by hand is accepted as it is when it is first seen.
      const known = terms.read().services;
      for (const id of pool.services.filter((each) => !known[each])) {
        if (!models.some(({ serviceId }) => serviceId === id)) continue;
        terms.later(({ services }) => {
          services[id] ??= { mayTrain: serviceMayTrain(id, models) };
        });
      }
      return membershipOf(pool, models, roster.records(), known);
    },
    async accept(ids) {
      const models = roster.models();
      const listed = ids.filter((id) => models.some(({ serviceId }) => serviceId === id));
      if (listed.length === 0) return;
      await terms.update(({ services }) => {
        for (const id of listed) services[id] = { mayTrain: serviceMayTrain(id, models) };
      });
    },
    records() {
      try {
        return tracked.read().models;
      } catch {
        // The published scores still rank the members.
        return {};
      }
    },
    note: (model, more) => tracked.later((state) => addTo(state, model, more)),
    async flush() {
      await Promise.all([tracked.flush(), terms.flush()]);
    },
  };
  return roster;
}
