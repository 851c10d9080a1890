import { isContextOverflow, isRetryableAssistantError } from "@mariozechner/pi-ai";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import { describe, expect, it } from "vitest";
import { asError, broken, interrupted, ranOut } from "./endings.ts";

const waiting = (model, cause) => ({
  kind: "wait",
  skipped: [{ kind: "wait", model, cause, untilMs: 90_000 }],
});

describe("what Pi does after an ending", () => {
  it.each(Object.values(CAUSES))("is nothing, when the wait ran out for: %s", (cause) => {
    const error = asError(ranOut("auto", waiting("acme/a", cause), 0), {});
    expect(error.errorMessage).toContain(`acme/a: ${cause}`);
    expect([isRetryableAssistantError(error), isContextOverflow(error)]).toEqual([false, false]);
  });

  it("does not depend on what a model, a pool or a folder is called", () => {
    const endings = [
      ranOut("timeout", waiting("acme/big-500", "daily limit"), 0),
      broken("Cannot save /home/429/x."),
    ];
    expect(endings.map((ending) => isRetryableAssistantError(asError(ending, {})))).toEqual([
      false,
      false,
    ]);
    expect(
      isRetryableAssistantError(asError(interrupted("billing/a", { kind: "no-credit" }), {})),
    ).toBe(true);
  });

  it("is to compact, only when a shorter history would do", () => {
    const none = (compactable) => ({
      kind: "none",
      skipped: [{ kind: "skip", model: "acme/a", cause: "small", compactable }],
    });
    expect(
      [true, false].map((compactable) =>
        isContextOverflow(asError(ranOut("auto", none(compactable), 0), {})),
      ),
    ).toEqual([true, false]);
  });
});
