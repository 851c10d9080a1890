// The order in which one request tries the members: by its role, and by who is already answering.
import type { Message } from "@mariozechner/pi-ai";
import { HOUR_MS, isLocalModel, modelName, type PoolRequest } from "@pi-thrift/core";
import { holdOn } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import type { Lookup } from "../connections.ts";
import type { Member, Pool } from "../settings.ts";
import { gaugesOf, requestsIn } from "./headroom.ts";
import { isRoundRobin } from "./schedule.ts";

/** Builders spread over this many of the best members, and leave the weakest for emergencies. */
const SPREAD_OVER = 4;
/** The part of an hour's or a day's requests that builders leave for the planner and the judge. */
const RESERVED_SHARE = 0.2;
const MOST_RESERVED = 10;
const NO_TOKENS = { inputTokens: 0, outputTokens: 0, countsOutput: false };

interface OrderRequest extends Pick<PoolRequest, "role" | "avoid"> {
  pool: Pool;
  messages: Message[];
  lookup: Lookup;
}

/** Who wrote the calls that the request answers. Another member would lose the prefix cache. */
function answering(messages: Message[]): string | undefined {
  const last = messages.findLast(({ role }) => role === "assistant");
  if (last?.role !== "assistant" || last.stopReason !== "toolUse") return undefined;
  return modelName({ provider: last.provider, id: last.model });
}

/** Lowest first. Each key counts only between members that the keys before it leave equal. */
function sortedBy(members: Member[], keysOf: (model: string, at: number) => number[]): Member[] {
  const keyed = members.map((member, at) => ({ member, keys: keysOf(member.model, at) }));
  keyed.sort((a, b) => a.keys.map((key, at) => key - (b.keys[at] ?? 0)).find(Boolean) ?? 0);
  return keyed.map(({ member }) => member);
}

/** The pool as this request should go through it. */
export function orderedFor(request: OrderRequest, ledger: Ledger, now: number): Pool {
  const { pool, role, avoid = [], lookup } = request;
  const ranked = pool.services.length > 0;
  // Round robin spreads requests by itself, and a hand-written order is the user's.
  const keepsOrder = isRoundRobin(pool) || !(ranked || role === "builder");
  // Leaving the rotation would not count against a fixed number of passes.
  const counted = isRoundRobin(pool) && pool.cycles !== "continuous";
  if (keepsOrder && (avoid.length === 0 || counted)) return pool;

  const stays = ranked || role === "builder" ? answering(request.messages) : undefined;
  const longGauges = (model: string): ReturnType<typeof gaugesOf> => {
    const connection = lookup(model);
    const gauges = connection ? gaugesOf(ledger, connection, now) : [];
    return gauges.filter(({ meter }) => meter.windowMs >= HOUR_MS);
  };
  const isLow = (model: string): boolean =>
    longGauges(model).some(
      (gauge) =>
        requestsIn(gauge) <= MOST_RESERVED && gauge.left <= gauge.meter.limit * RESERVED_SHARE,
    );
  const underWay = (model: string): number =>
    ledger.accounts[model]?.sends.filter(({ doneAtMs }) => doneAtMs === undefined).length ?? 0;
  let good = 0;

  const members = sortedBy(pool.members, (model, at) => {
    const found = lookup(model)?.model;
    const lastResort = Number(ranked && found !== undefined && isLocalModel(found));
    const first = [lastResort, Number(avoid.includes(model))];
    if (role === "fold" && ranked) {
      const left = Math.min(Number.MAX_SAFE_INTEGER, ...longGauges(model).map(requestsIn));
      return [...first, -left, -at];
    }
    if (role !== "builder") return [...first, Number(model !== stays)];
    const low = isLow(model);
    const spreads = !low && !holdOn(ledger, { ...NO_TOKENS, model }, now) && good++ < SPREAD_OVER;
    return [
      ...first,
      Number(low),
      Number(model !== stays),
      spreads ? underWay(model) : Number.MAX_SAFE_INTEGER,
    ];
  });
  return { ...pool, members, schedule: "priority" };
}
