import { expect, it } from "vitest";
import { outputCharge } from "./output-charge.ts";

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
