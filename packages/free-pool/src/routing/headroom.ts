// How much members have left of their limits.
import { MINUTE_MS, modelName, type Readiness } from "@pi-thrift/core";
import { findMeter, limitsOf, wideKey } from "@pi-thrift/quota/ledger/ledger";
import { newMeter, usedOf } from "@pi-thrift/quota/ledger/meter";
import type { Ledger, Meter } from "@pi-thrift/quota/ledger/schema";
import type { Connection } from "../connections.ts";

const MAX_READY_REQUESTS = 64;
/** What a request is taken to cost against a limit on tokens. */
const TYPICAL_REQUEST_TOKENS = 6000;

export interface Gauge {
  meter: Meter;
  /** The ledger's account that it belongs to: the model's own, or its provider's. */
  account: string;
  left: number;
}

/** The limits that bind a member: those in the ledger, and documented ones that it has not met yet. */
export function gaugesOf(ledger: Ledger, { model, free }: Connection, now: number): Gauge[] {
  const name = modelName(model);
  return Object.entries({ model: name, provider: wideKey(name) }).flatMap(([scope, account]) => {
    const meters = [...(ledger.accounts[account]?.meters ?? [])];
    const allowances = free?.allowances.filter((each) => each.scope === scope) ?? [];
    for (const limit of allowances.flatMap(limitsOf)) {
      if (!findMeter(meters, limit)) meters.push(newMeter(limit, "documented", now));
    }
    const leftOf = (meter: Meter): number => Math.max(0, meter.limit - usedOf(meter, now));
    return meters.map((meter) => ({ meter, account, left: Math.floor(leftOf(meter)) }));
  });
}

export function requestsIn({ meter, left }: Gauge): number {
  return meter.unit === "requests" ? left : Math.floor(left / TYPICAL_REQUEST_TOKENS);
}

/** `ready` are the members that could take a request now. */
export function headroomOf(
  ledger: Ledger,
  ready: Connection[],
  now: number,
): Pick<Readiness, "readyRequests" | "hasSpare"> {
  const taken = new Map<string, number>();
  const keyOf = ({ account, meter }: Gauge): string => `${account} ${meter.unit} ${meter.windowMs}`;
  let [readyRequests, hasSpare] = [0, false];
  for (const connection of ready) {
    const gauges = gaugesOf(ledger, connection, now);
    const left = gauges.map(
      (each) => Math.max(1, requestsIn(each)) - (taken.get(keyOf(each)) ?? 0),
    );
    const requests = Math.min(MAX_READY_REQUESTS, ...left);
    for (const key of gauges.map(keyOf)) taken.set(key, (taken.get(key) ?? 0) + requests);
    readyRequests += requests;
    hasSpare ||= gauges.every(
      ({ meter, left }) => meter.windowMs <= MINUTE_MS || left >= meter.limit / 2,
    );
  }
  readyRequests = Math.min(MAX_READY_REQUESTS, readyRequests);
  return { readyRequests, hasSpare: hasSpare && readyRequests > 1 };
}
