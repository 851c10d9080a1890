import { describe, expect, it } from "vitest";
import { skipReason } from "./skip-reason.ts";

const FRESH = { settings: "on", mode: "tui", reason: "startup", flags: {}, hasHistory: false };

describe("a session's start", () => {
  it.each(["startup", "new"])("is a fresh interactive session, at %s", (reason) => {
    expect(skipReason({ ...FRESH, reason })).toBeUndefined();
  });

  it.each([
    [{ reason: "resume" }, "resumed"],
    [{ reason: "fork" }, "forked"],
    [{ reason: "reload" }, "reloaded"],
    [{ hasHistory: true }, "resumed"],
    [{ mode: "print" }, "not an interactive"],
    [{ mode: "json" }, "not an interactive"],
    [{ mode: "rpc" }, "not an interactive"],
    [{ flags: { model: "a" } }, "command line"],
    [{ flags: { provider: "a" } }, "command line"],
    [{ flags: { models: ["a"] }, reason: "new" }, "command line"],
    [{ settings: "off" }, "order is empty"],
    [{ settings: "broken" }, "settings are broken"],
  ])("is not %j", (change, why) => {
    expect(skipReason({ ...FRESH, ...change })).toContain(why);
  });
});
