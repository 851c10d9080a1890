import { builtinModels } from "@mariozechner/pi-ai/providers/all";
import { expect, it, onTestFinished, vi } from "vitest";
import {
  catalogService,
  isRouter,
  knownQuirks,
  outputCharge,
  SERVICES,
  serviceOf,
} from "./index.ts";

it("knows a service by its address, whatever the user named it", () => {
  const charge = outputCharge({ provider: "google", baseUrl: "https://api.groq.com/openai/v1" });
  expect(charge).toEqual({ countsOutput: true, limitTokens: 8000 });
});

it("knows a service behind a proxy by its provider id", () => {
  const charge = outputCharge({ provider: "google", baseUrl: "http://127.0.0.1:8080" });
  expect(charge?.countsOutput).toBe(false);
});

it("says nothing of any other", () => {
  expect(outputCharge({ provider: "mine", baseUrl: "" })).toBeUndefined();
  expect(outputCharge({ provider: "mine", baseUrl: "https://api.groq.com.test" })).toBeUndefined();
});

it("does not take a service's name on another machine for that service, except to size a reply", () => {
  const model = { provider: "groq", baseUrl: "https://gateway.test/v1" };
  expect(serviceOf(model)).toBeUndefined();
  expect(outputCharge(model)?.countsOutput).toBe(true);
});

it("finds the service behind a provider of the catalog's, and no other", () => {
  expect(catalogService("free-ovh")?.name).toBe("OVHcloud");
  expect([catalogService("ovh"), catalogService("free-pool")]).toEqual([undefined, undefined]);
});

it("knows routers and families at any address", () => {
  expect([isRouter("gateway/openrouter/auto"), isRouter("acme/auto")]).toEqual([true, false]);
  const model = { api: "openai-completions", baseUrl: "https://gateway.test", id: "devstral-2" };
  expect(knownQuirks(model)).toEqual(["mistral-history"]);
  expect(knownQuirks({ ...model, id: "qwen3" })).toEqual([]);
});

it.each(SERVICES.filter((each) => each.keyVariable && each.id !== "requesty"))(
  "has Pi's key variable for $id",
  async ({ id, keyVariable }) => {
    vi.stubEnv(keyVariable, "its key");
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await builtinModels().getAuth(id))?.auth.apiKey).toBe("its key");
  },
);
