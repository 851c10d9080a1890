import { DAY_MS, HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { readLimits } from "../refusals/headers.ts";
import { readRefusal } from "../refusals/refusal.ts";
import { holdOn, reserve } from "./ledger.ts";
import { record } from "./record.ts";
import { emptyLedger, Ledger } from "./schema.ts";
import { advance } from "./upkeep.ts";

const START = Date.UTC(2027, 0, 4, 12);

function demand(model = "acme/a", inputTokens = 100) {
  return { model, inputTokens, outputTokens: 0, countsOutput: false };
}

function settle(ledger, ticket, now, status, body = "", headers = {}) {
  const refusal = status === 200 ? undefined : readRefusal({ status, headers, body }, now);
  const readings = readLimits(headers, now);
  record(ledger, ticket, { readings, readAtMs: now, refusal, answered: !refusal }, now);
}

/** Sends to acme/a, and gives how long it must then wait. */
function exchange(ledger, now, ...response) {
  advance(ledger, now);
  settle(ledger, reserve(ledger, demand(), [], now), now, ...response);
  return (holdOn(ledger, demand(), now)?.untilMs ?? now) - now;
}

describe("a cooldown", () => {
  it("is our guess of 61 seconds with no deadline, and grows on repeats to under five minutes", () => {
    const ledger = emptyLedger();
    const waits = [];
    for (let now = START; waits.length < 6; now += waits.at(-1))
      waits.push(exchange(ledger, now, 429));
    expect(waits).toEqual([61_000, 91_500, 137_250, 205_875, 270_000, 270_000]);
    expect(ledger.accounts["acme/a"].cooldown.source).toBe("guess");
  });

  it("starts again from 61 seconds after a success", () => {
    const ledger = emptyLedger();
    exchange(ledger, START, 503);
    exchange(ledger, START + 61_000, 200);
    expect(exchange(ledger, START + 62_000, 503)).toBe(61_000);
  });

  it("does not grow for requests that were refused together", () => {
    const ledger = emptyLedger();
    const tickets = [1, 2, 3].map(() => reserve(ledger, demand(), [], START));
    for (const ticket of tickets) settle(ledger, ticket, START + 50, 429);
    expect(holdOn(ledger, demand(), START + 50).untilMs).toBe(START + 61_050);
  });

  it("survives the late success of an earlier request", () => {
    const ledger = emptyLedger();
    const slow = reserve(ledger, demand(), [], START);
    exchange(ledger, START + 10, 429);
    settle(ledger, slow, START + 20, 200);
    expect(holdOn(ledger, demand(), START + 20)).toBeDefined();
  });

  it("never stretches a stated wait, whatever went before", () => {
    const limit = (seconds) => ({
      "retry-after": String(seconds),
      "ratelimit-limit": "2",
      "ratelimit-remaining": "0",
    });
    fc.assert(
      fc.property(
        fc.array(fc.option(fc.integer({ min: 1, max: 59 })), { minLength: 1 }),
        (waits) => {
          const ledger = emptyLedger();
          let now = START;
          for (const seconds of waits) {
            const waitMs = exchange(ledger, now, 429, "", seconds ? limit(seconds) : {});
            if (seconds) expect(waitMs).toBe(seconds * 1000);
            now += waitMs;
          }
        },
      ),
    );
  });

  it("lasts until Pacific midnight when Gemini advises seconds for a spent day", () => {
    const violations = [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel", quotaValue: "20" }];
    const body = JSON.stringify({ error: { details: [{ violations }, { retryDelay: "20s" }] } });
    expect(exchange(emptyLedger(), START, 429, body)).toBe(20 * HOUR_MS);
  });

  it("believes a short wait for a day's limit that refills", () => {
    const body =
      "Rate limit on tokens per day (TPD): Limit 100000, Used 99950, Requested 100. Try again in 43.2s.";
    expect(exchange(emptyLedger(), START, 429, body)).toBe(43_200);
  });

  it("does not retry a daily limit every minute", () => {
    const ledger = emptyLedger();
    const daily = [429, "Tokens per day limit exceeded", { "retry-after": "60" }];
    expect(exchange(ledger, START, ...daily)).toBe(MINUTE_MS);
    expect(exchange(ledger, START + MINUTE_MS, ...daily)).toBe(HOUR_MS);
  });

  it("binds one model, unless there is evidence that it is wider", () => {
    const ledger = emptyLedger();
    exchange(ledger, START, 429);
    expect(holdOn(ledger, demand("acme/b"), START)).toBeUndefined();
    exchange(ledger, START, 429, "", { "x-ratelimit-scope": "account" });
    expect(holdOn(ledger, demand("acme/b"), START)).toBeDefined();
    expect(holdOn(ledger, demand("other/b"), START)).toBeUndefined();
  });

  it("keeps its length when the clock is set back", () => {
    const ledger = emptyLedger();
    exchange(ledger, START, 429);
    advance(ledger, START - DAY_MS);
    expect(holdOn(ledger, demand(), START - DAY_MS).untilMs).toBe(START - DAY_MS + 61_000);
  });
});

it("can still be saved and read after any figures from a service", () => {
  const figure = fc.oneof(fc.nat(3), fc.nat(), fc.constant("9".repeat(400))).map(String);
  const response = fc.tuple(fc.constantFrom(200, 413, 429), figure, figure, figure);
  fc.assert(
    fc.property(fc.array(response), (responses) => {
      const ledger = emptyLedger();
      for (const [status, a, b, c] of responses) {
        const body = `On tokens per minute (TPM): Limit ${a}, Used ${b}, Requested ${c}. Rate limit of ${b} per ${c}s exceeded.`;
        const headers = { "ratelimit-limit": c, "ratelimit-remaining": a, "ratelimit-reset": b };
        exchange(ledger, START, status, body, headers);
      }
      expect(v.is(Ledger, JSON.parse(JSON.stringify(ledger)))).toBe(true);
    }),
  );
});

describe("reservations", () => {
  const actions = fc.array(
    fc.record({
      afterMs: fc.nat(20_000),
      model: fc.constantFrom("acme/a", "acme/b"),
      status: fc.constantFrom(200, 400, undefined),
    }),
    { minLength: 30, maxLength: 120 },
  );

  it("never pass a documented limit in any window, however requests end, and across saves", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 6 }),
        fc.constantFrom("model", "provider"),
        actions,
        (requests, scope, list) => {
          let [ledger, now] = [emptyLedger(), START];
          const sent = [];
          for (const { afterMs, model, status } of list) {
            now += afterMs;
            ledger = v.parse(Ledger, JSON.parse(JSON.stringify(ledger)));
            advance(ledger, now);
            const within = (ms) =>
              sent.filter(
                (each) => each.now > now - ms && (scope === "provider" || each.model === model),
              );
            const hold = holdOn(ledger, demand(model), now);
            if (hold) {
              expect(within(MINUTE_MS + 1000).length).toBeGreaterThanOrEqual(requests);
              expect(holdOn(ledger, demand(model), hold.untilMs)).toBeUndefined();
              continue;
            }
            expect(within(MINUTE_MS).length).toBeLessThan(requests);
            const ticket = reserve(
              ledger,
              demand(model),
              [{ requests, windowMs: MINUTE_MS, scope }],
              now,
            );
            sent.push({ now, model });
            if (status) settle(ledger, ticket, now, status);
          }
        },
      ),
    );
  });

  it("are not undone by a count that the service made before it saw them", () => {
    const ledger = emptyLedger();
    const [first] = [1, 2, 3].map(() => reserve(ledger, demand(), [], START));
    settle(ledger, first, START + 50, 200, "", {
      "ratelimit-limit": "3",
      "ratelimit-remaining": "2",
      "ratelimit-reset": "30",
    });
    expect(holdOn(ledger, demand(), START + 50).cause).toBe("requests a minute used up");
  });

  it("stay small under a large limit, and are forgotten in time", () => {
    const ledger = emptyLedger();
    const daily = [{ requests: 100_000, windowMs: DAY_MS, scope: "model" }];
    for (let sent = 0; sent < 5000; sent++) reserve(ledger, demand(), daily, START + sent);
    expect(JSON.stringify(ledger).length).toBeLessThan(10_000);
    advance(ledger, START + 8 * DAY_MS);
    expect(ledger.accounts).toEqual({});
  });
});
