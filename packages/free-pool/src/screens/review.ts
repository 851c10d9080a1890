// What the user agrees to by saving a pool: above all, who may receive the conversation.
import { modelRef } from "@pi-thrift/core";
import type { Cursor } from "@pi-thrift/core/quota/schema";
import type { Connection, Lookup } from "../connections.ts";
import { takesTurns } from "../routing/schedule.ts";
import { type Pool, poolModel } from "../settings.ts";
import { describeMember, describeRules } from "./describe.ts";
import type { Draft } from "./draft.ts";
import { heading, type Line } from "./scene.ts";

interface Reviewed {
  name: string;
  draft: Draft;
  saved: Pool | undefined;
  cursor: Cursor | undefined;
  lookup: Lookup;
  providerName(provider: string): string;
}

function training(connections: Connection[]): Line {
  const trains = connections.filter(({ free }) => free?.mayTrain);
  if (trains.length > 0) {
    const which =
      trains.length < connections.length
        ? ` (${trains.map(({ model }) => model.id).join(", ")})`
        : "";
    return { text: `    May train on it${which}.`, color: "warning" };
  }
  const denies = connections.every(({ free }) => free?.mayTrain === false);
  return denies
    ? "    Says that it does not train on it."
    : "    May train on it: its terms decide.";
}

function recipients({ draft, lookup, providerName }: Reviewed): Line[] {
  const byProvider = Map.groupBy(draft.pool.members, ({ model }) => modelRef(model).provider);
  return [...byProvider].flatMap(([provider, members]): Line[] => {
    const connections = members.flatMap(({ model }) => lookup(model) ?? []);
    const [first] = connections;
    if (!first)
      return [`  ${provider}`, "    Not listed now. It joins when it is, on its own terms."];
    const hosts = new Set(connections.flatMap(({ model }) => URL.parse(model.baseUrl)?.host ?? []));
    const where = hosts.size > 0 ? ` (${[...hosts].join(", ")})` : "";
    const cost: Line = connections.every(({ free }) => free)
      ? "    Free, with no key."
      : {
          text: "    Your own connection: your plan decides whether it is free.",
          color: "warning",
        };
    return [
      `  ${first.free?.service ?? providerName(provider)}${where}`,
      cost,
      training(connections),
    ];
  });
}

function memberLines({ draft: { pool }, saved, lookup }: Reviewed): Line[] {
  const before = new Set(saved?.members.map(({ model }) => model));
  const lines = pool.members.map((member, at) => {
    const isNew = saved && !before.has(member.model);
    const notes = [
      isNew && "new",
      describeMember(member, pool),
      !lookup(member.model) && "no longer listed",
    ];
    const note = notes.filter(Boolean).join(", ");
    return `  ${at + 1}. ${member.model}${note && ` (${note})`}`;
  });
  for (const { model } of pool.members) before.delete(model);
  return [...lines, ...[...before].map((model) => `  Removed: ${model}`)];
}

export function reviewLines(reviewed: Reviewed): Line[] {
  const { name, draft, cursor } = reviewed;
  const { pool } = draft;
  const restarts = draft.restart && takesTurns(pool);
  return [
    pool.enabled
      ? `The pool will be on, as the model ${poolModel(name)}.`
      : "The pool will be off.",
    "",
    heading("Who may receive the conversation, with the files and output in it"),
    ...recipients(reviewed),
    { text: "  A gateway passes it on to whoever runs the model.", color: "muted" },
    "",
    heading("Members"),
    ...memberLines(reviewed),
    "",
    ...describeRules(pool, restarts ? undefined : cursor),
    ...(restarts
      ? ["The passes begin again. No quota is refunded and no cooldown is cleared."]
      : []),
  ];
}
