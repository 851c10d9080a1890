import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { backOff, holds, openCache, withWindows } from "./cache.ts";

const NOW = Date.UTC(2020, 0, 2, 12);
const MINUTE = 60_000;

function reading(usage = {}, atMs = NOW) {
  return { kind: "reading", account: "a", atMs, usage: { windows: [], ...usage } };
}

function scratch(name = "readings.json") {
  const folder = mkdtempSync(join(tmpdir(), "waterfall-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, problems] = [join(folder, name), []];
  return { folder, path, problems, cache: openCache(path, (problem) => problems.push(problem)) };
}

describe("a cached reading", () => {
  it("holds for five minutes", () => {
    expect(holds(reading(), NOW + 5 * MINUTE - 1)).toBe(true);
    expect(holds(reading(), NOW + 5 * MINUTE)).toBe(false);
  });

  it("is read again once one of its windows has reset", () => {
    const entry = reading({ windows: [{ label: "w", usedPercent: 99, resetAtMs: NOW + MINUTE }] });

    expect([holds(entry, NOW + MINUTE - 1), holds(entry, NOW + MINUTE)]).toEqual([true, false]);
  });

  it("is read again once its own date makes it stale", () => {
    expect(holds(reading({ asOfMs: NOW - 9 * MINUTE }), NOW + 2 * MINUTE)).toBe(false);
  });

  it("is not trusted after the clock is set back", () => {
    const throttled = { kind: "throttled", atMs: NOW, untilMs: NOW + MINUTE };

    expect([holds(reading(), NOW - 1), holds(throttled, NOW - 1)]).toEqual([false, false]);
  });
});

describe("backing off", () => {
  it("doubles from five minutes to an hour when Retry-After is 0", () => {
    let entry;
    const waits = Array.from({ length: 6 }, () => {
      entry = { kind: "throttled", ...backOff(entry, 0, NOW) };
      return (entry.untilMs - NOW) / MINUTE;
    });

    expect(waits).toEqual([5, 10, 20, 40, 60, 60]);
  });

  it("honours a longer Retry-After, up to a day", () => {
    expect(backOff(reading(), 90 * MINUTE, NOW).untilMs).toBe(NOW + 90 * MINUTE);
    expect(backOff(undefined, Number.POSITIVE_INFINITY, NOW).untilMs).toBe(NOW + 1440 * MINUTE);
  });
});

describe("the cache file", () => {
  it("keeps one account a rung", async () => {
    const { cache } = scratch();
    await cache.put("openai", reading());
    await cache.put("openai", { ...reading(), account: "b" });

    expect(cache.get("openai", "a")).toBeUndefined();
    expect(cache.get("openai", "b")).toMatchObject({ account: "b" });
  });

  it("keeps a later answer, unless it is dated in the future", async () => {
    const { cache } = scratch();
    await cache.put("later", reading({}, NOW + 1));
    await cache.put("future", reading({}, Date.now() + 60 * MINUTE));

    await Promise.all([cache.put("later", reading()), cache.put("future", reading())]);

    expect([cache.get("later", "a").atMs, cache.get("future", "a").atMs]).toEqual([NOW + 1, NOW]);
  });

  it.each([
    ['{"version":1,"rungs":{"op', /is damaged/],
    ['{"version":3}', /newer pi-thrift/],
  ])("holding %s is reported once and left alone", async (content, message) => {
    const { cache, path, problems } = scratch();
    writeFileSync(path, content);

    expect([cache.get("a", "a"), cache.get("b", "a")]).toEqual([undefined, undefined]);
    await cache.put("a", reading());

    expect(problems).toEqual([expect.stringMatching(message)]);
    expect(readFileSync(path, "utf8")).toBe(content);
  });

  it("reports a write that fails", async () => {
    const { cache, folder, problems } = scratch("blocked/readings.json");
    writeFileSync(join(folder, "blocked"), "");

    await cache.put("a", reading());

    expect(problems).toEqual([expect.stringMatching(/^Cannot save/)]);
  });

  it("opens whole as version 1 stored it", () => {
    const path = join(import.meta.dirname, "../../samples/v1/waterfall-readings.json");
    const stored = Object.entries(JSON.parse(readFileSync(path, "utf8")).rungs);
    const cache = openCache(path, expect.unreachable);

    expect(stored.map(([rung, { account }]) => [rung, cache.get(rung, account)])).toEqual(stored);
  });
});

describe("a reply's headers", () => {
  const path = join(import.meta.dirname, "../../samples/v2/waterfall-readings.json");
  const saved = openCache(path, expect.unreachable).get("anthropic", "a");
  const window = { label: "5-hour", usedPercent: 40, resetAtMs: saved.atMs + 200 * MINUTE };
  const heard = (entry, minutes) =>
    withWindows(entry, [window], { account: "a", atMs: saved.atMs + minutes * MINUTE });

  it("keep a reading from version 2 fresh, for an hour after the endpoint answered", () => {
    expect(heard(saved, 20).usage).toEqual({
      extraUsage: false,
      windows: [window, ...saved.usage.windows],
    });
    expect(holds(heard(saved, 20), saved.atMs + 21 * MINUTE)).toBe(true);
    expect(holds(heard(saved, 30), saved.atMs + 31 * MINUTE)).toBe(false);
  });

  it("are not enough to choose by, since they do not show extra usage", () => {
    expect(holds(heard(undefined, 0), saved.atMs)).toBe(false);
  });
});
