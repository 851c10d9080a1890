import { knownQuirks } from "@pi-thrift/quota/services";
import { describe, expect, it } from "vitest";
import { handOver } from "./handoff.ts";
import { mendPayload } from "./payload.ts";

const quirksOf = (model) => new Set(knownQuirks(model));
const user = { role: "user", content: "Hello" };
const says = (text, stopReason = "stop") => ({
  role: "assistant",
  content: [{ type: "text", text }],
  stopReason,
});
const calls = (...ids) => ({
  role: "assistant",
  content: ids.map((id) => ({ type: "toolCall", id })),
});
const result = (toolCallId) => ({ role: "toolResult", toolCallId, content: [] });
const roles = (messages) => messages.map(({ role }) => role[0]).join("");

describe("handing a history over", () => {
  it("leaves a sound history as it is", () => {
    const history = [user, calls("a", "b"), result("a"), result("b"), says("Done"), user];
    expect(handOver(history, new Set())).toEqual(history);
  });

  it("tells repeated ids apart, each with its own result, and changes no original", () => {
    const history = [user, calls("call_0"), result("call_0"), calls("call_0"), result("call_0")];
    const before = structuredClone(history);
    const [, first, firstResult, second, secondResult] = handOver(history, new Set());
    expect(second.content[0].id).not.toBe(first.content[0].id);
    expect([firstResult.toolCallId, secondResult.toolCallId]).toEqual([
      first.content[0].id,
      second.content[0].id,
    ]);
    expect(history).toEqual(before);
  });

  it("gives Mistral the same nine-character ids as the history grows", () => {
    const quirks = new Set(["mistral-history"]);
    const history = [user, calls("call_long_id"), result("call_long_id")];
    const early = handOver(history, quirks);
    const late = handOver([...history, user], quirks);
    expect(early[2].toolCallId).toMatch(/^[a-zA-Z0-9]{9}$/);
    expect(late.slice(0, 3)).toEqual(early);
    expect(roles(late)).toBe("uatau");
  });

  it("opens and closes with the user, and drops empty or failed replies", () => {
    const history = [
      { role: "system" },
      calls("a"),
      result("a"),
      says(" "),
      says("Half", "error"),
      says("Done"),
    ];
    expect(roles(handOver(history, new Set()))).toBe("suatau");
  });

  it("tells parallel calls one at a time to a model that needs it", () => {
    const history = [user, calls("a", "b"), result("b"), result("a")];
    expect(handOver(history, new Set(["single-calls"]))).toEqual([
      user,
      calls("a"),
      result("a"),
      calls("b"),
      result("b"),
    ]);
  });
});

describe("fields in the payload", () => {
  const gemini = (id) => quirksOf({ api: "google-generative-ai", baseUrl: "", id });

  it("signs another model's calls for Gemini 3, and keeps Gemini's own signatures", () => {
    const payload = {
      contents: [
        { parts: [{ text: "" }, { functionCall: {} }, { functionCall: {} }] },
        { parts: [{ functionCall: {}, thoughtSignature: "own" }] },
      ],
    };
    mendPayload(payload, gemini("gemini-3-flash"));
    const signatures = payload.contents.flatMap(({ parts }) =>
      parts.map((part) => part.thoughtSignature),
    );
    expect(signatures).toEqual([undefined, "skip_thought_signature_validator", undefined, "own"]);
    expect(gemini("gemini-2.5-flash")).toEqual(new Set());
  });

  it("signs them on Gemini's OpenAI-compatible route too", () => {
    const payload = { messages: [{ role: "assistant", tool_calls: [{}] }] };
    const baseUrl = "https://generativelanguage.googleapis.com/v1beta/openai";
    mendPayload(payload, quirksOf({ api: "openai-completions", baseUrl, id: "gemini-3-flash" }));
    expect(payload.messages[0].tool_calls[0].extra_content.google.thought_signature).toMatch(
      /^skip/,
    );
  });
});
