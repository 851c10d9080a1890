import { createEventBus } from "@mariozechner/pi-coding-agent";
import { expect, it } from "vitest";
import { find, provide } from "./contracts.ts";

it("finds a contract only while it is provided", () => {
  const events = createEventBus();
  const capacity = { readiness: () => undefined };
  expect(find(events, "capacity")).toBeUndefined();

  const withdraw = provide(events, "capacity", capacity);
  expect(find(events, "capacity")).toBe(capacity);
  expect(find(events, "shaping")).toBeUndefined();

  withdraw();
  expect(find(events, "capacity")).toBeUndefined();
});
