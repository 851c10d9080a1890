// Each of these is something that pi-thrift relies on and Pi does not promise.
import { clampMaxTokensToContext } from "@mariozechner/pi-ai/api/simple-options";
import { DEFAULT_COMPACTION_SETTINGS } from "@mariozechner/pi-coding-agent";
import { THINKING_LEVELS } from "@pi-thrift/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { errorFor, PI_CUES, whatPiDoes } from "./errors.ts";
import { PI_CHARS_PER_TOKEN, PI_COMPACTION_RESERVE_TOKENS, PI_SAFETY_TOKENS } from "./models.ts";
import { piFlags } from "./process.ts";

const failed = (errorMessage) => ({ role: "assistant", stopReason: "error", errorMessage });

function flagsOf(...args) {
  const { argv } = process;
  onTestFinished(() => Object.assign(process, { argv }));
  process.argv = ["node", "pi", ...args];
  return piFlags();
}

describe("Pi", () => {
  it.each(Object.entries(PI_CUES))("will %s after an error that says %j", (reaction, cue) => {
    expect(whatPiDoes(failed(`It failed: ${cue}`))).toBe(reaction);
  });

  it("retries for a status code anywhere in an error, even in a model's name", () => {
    const wordings = ["big-500 is not offered.", "The model is not offered."];
    expect(whatPiDoes(failed(wordings[0]))).toBe("retry");
    expect(errorFor(failed(""), wordings, "stop").errorMessage).toBe(wordings[1]);
  });

  it("does not retry an error that mentions billing, whatever else it says", () => {
    expect(whatPiDoes(failed(`Check billing. ${PI_CUES.retry}`))).toBe("stop");
  });

  it("clamps max_tokens to the window, less its estimate and its safety margin", () => {
    const content = "x".repeat(1000 * PI_CHARS_PER_TOKEN);
    const context = { messages: [{ role: "user", content, timestamp: 0 }] };
    expect(clampMaxTokensToContext({ contextWindow: 10_000 }, context, 9000)).toBe(
      9000 - PI_SAFETY_TOKENS,
    );
  });

  it("compacts when its reserve is all that is left of the window", () => {
    expect(DEFAULT_COMPACTION_SETTINGS.reserveTokens).toBe(PI_COMPACTION_RESERVE_TOKENS);
  });

  it("reads its flags from the process's arguments, and knows each of our thinking levels", () => {
    expect(flagsOf("--model", "a/b", "-p", "Hi")).toMatchObject({ model: "a/b", messages: ["Hi"] });
    const levels = THINKING_LEVELS.map((level) => flagsOf("--thinking", level).thinking);
    expect(levels).toEqual(THINKING_LEVELS);
  });
});
