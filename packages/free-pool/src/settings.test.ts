import { check } from "@pi-thrift/extension-kit/check";
import { expect, it } from "vitest";
import { isOn, PoolSettings } from "./settings.ts";

it("fills in the defaults, with a new pool off and OVHcloud's weight at 2", () => {
  const { pools } = check(PoolSettings, {
    pools: { auto: { members: ["a/b", "free-ovh/c"] } },
  }).value;
  expect(pools.auto).toMatchObject({
    schedule: "auto",
    cycles: "continuous",
    waitSeconds: 60,
  });
  expect(pools.auto.members.map(({ weight }) => weight)).toEqual([1, 2]);
  expect(isOn(pools.auto)).toBe(false);
});

it.each([
  [{ auto: { members: ["a/b", { model: "a/b" }] } }, "listed twice"],
  [{ auto: { members: ["gpt"] } }, "provider/id"],
  [{ auto: { members: ["free-pool/fold"] } }, "cannot be a member"],
  [{ auto: { members: [{ model: "a/b", weight: 101 }] } }, "from 1 to 100"],
  [
    { auto: { members: [{ model: "free-ovh/b", weight: 3 }] } },
    "the weight of free-ovh/b is at most 2",
  ],
  [{ auto: { members: Array.from({ length: 201 }, (_, at) => `a/${at}`) } }, "at most 200"],
  [{ auto: { waitSeconds: 61 } }, "from 0 to 60"],
  [{ auto: { responseStartSeconds: 0.5 } }, "from 0 to 300"],
  [{ auto: { cycles: 0 } }, "from 1 to"],
  [{ auto: { enable: true } }, "not a known key"],
  [{ status: {} }, "a pool's name"],
  [{ ovh: { members: ["a/b"] } }, "free-ovh models only"],
])("refuses mistake %#, and says why", (pools, problem) => {
  expect(check(PoolSettings, { pools }).problem).toContain(problem);
});
