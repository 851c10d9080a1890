import { normalizeContext } from "@mariozechner/pi-ai";
import { expect, it, onTestFinished, vi } from "vitest";
import { adapterFor } from "./adapters.ts";

it.each([
  ["openai-completions", "/chat/completions"],
  ["openai-responses", "/responses"],
])(
  "Pi's built-in provider for %s sends to any model's address, with the key given",
  async (api, path) => {
    for (const name of ["GROQ_API_KEY", "OPENAI_API_KEY"]) vi.stubEnv(name, "the lender's");
    onTestFinished(() => vi.unstubAllEnvs());
    const sent = [];
    const fetch = async (url, { headers }) => {
      sent.push([String(url), new Headers(headers).get("authorization")]);
      return new Response("{}", { status: 400 });
    };
    const baseUrl = "http://127.0.0.1:9/v1";
    const model = { provider: "mine", id: "a", api, baseUrl, input: ["text"], maxTokens: 100 };
    const context = normalizeContext({ messages: [{ role: "user", content: "Hi", timestamp: 0 }] });

    const reply = await (await adapterFor(api))
      .streamSimple(model, context, { apiKey: "mine", fetch })
      .result();

    expect(sent).toEqual([[baseUrl + path, "Bearer mine"]]);
    expect(reply).toMatchObject({ provider: "mine", api });
  },
);
