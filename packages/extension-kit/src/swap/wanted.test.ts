import { describe, expect, it } from "vitest";
import stopped from "../../samples/v1/model-swap-entry.json" with { type: "json" };
import { conversationModel } from "./wanted.ts";

const change = (provider, modelId) => ({ type: "model_change", provider, modelId });
const reply = (provider, model, stopReason = "stop") => ({
  type: "message",
  message: { role: "assistant", provider, model, stopReason },
});
const known = [{ provider: "private", id: "a", name: "A", api: "openai-completions" }];
const [own, pool] = [change("private", "a"), change("free-pool", "auto")];

describe("a conversation's model", () => {
  it.each([
    ["the one that answered last", [own, reply("free-kilo", "x")], "free-kilo/x"],
    ["not one whose request was stopped", [own, reply("free-kilo", "x", "error")], "private/a"],
    ["a pool that is gone, not its member", [pool, reply("private", "a")], "free-pool/auto"],
    ["a router that is gone", [change("other", "auto"), reply("free-kilo", "x")], "other/auto"],
    ["the one in a version 1 record of a stop", [own, pool, stopped], "private/a"],
    ["the one chosen after a stop", [own, stopped, pool], "free-pool/auto"],
  ])("is %s", (_, entries, name) => {
    expect(conversationModel(entries, known)?.name).toBe(name);
  });
});
