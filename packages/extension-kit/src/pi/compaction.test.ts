import { SettingsManager } from "@mariozechner/pi-coding-agent";
import { expect, it } from "vitest";
import { pauseAutoCompaction } from "./compaction.ts";

it("pauses compaction for one model of one session, and leaves the settings as they are", () => {
  const [ours, other] = [SettingsManager.inMemory(), SettingsManager.inMemory()];
  const [small, large] = ["small", "large"].map((id) => ({ provider: "test", id }));

  pauseAutoCompaction(ours, (model) => model.id === "small");

  expect(ours.getCompactionSettings(small).enabled).toBe(false);
  expect(ours.getCompactionSettings(large).enabled).toBe(true);
  expect(other.getCompactionSettings(small).enabled).toBe(true);
  expect(ours.getSettings()).toEqual(other.getSettings());
});
