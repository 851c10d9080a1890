import { builtinProviders } from "@mariozechner/pi-ai/providers/all";
import { expect, it } from "vitest";
import { defaultAmong } from "./default-model.ts";

it("learns Pi's default for a provider from Pi's resolver", async () => {
  const table = "../../node_modules/@mariozechner/pi-coding-agent/dist/core/model-resolver.js";
  const { defaultModelPerProvider } = await import(new URL(table, import.meta.url).href);

  for (const id of ["anthropic", "openai-codex", "github-copilot", "xai"]) {
    const models = builtinProviders()
      .find((provider) => provider.id === id)
      .getModels();
    expect(defaultAmong(models).id).toBe(defaultModelPerProvider[id]);
  }
  expect(defaultAmong([])).toBeUndefined();
});
