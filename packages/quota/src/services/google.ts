import { type Allowance, DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

function limits(perMinute: number, tokens: number, perDay: number): Allowance[] {
  return [
    { requests: perMinute, tokens, windowMs: MINUTE_MS, scope: "model" },
    { requests: perDay, windowMs: DAY_MS, scope: "model" },
  ];
}

export const google: ServiceProfile = {
  id: "google",
  name: "Gemini",
  baseUrl: "https://generativelanguage.googleapis.com/v1beta",
  keyVariable: "GEMINI_API_KEY",
  dayEndsIn: "America/Los_Angeles",
  outputCharge: { countsOutput: false, limitTokens: 250_000 },
  // Hydrogen's limits are not published, so it is taken to have Flash's.
  freePlan: [
    {
      ids: /^gemini-(4-hydrogen|(3|3\.6|3\.8)-flash)(-preview)?$/,
      allowances: limits(5, 250_000, 20),
    },
    { ids: /^gemini-3\.[15]-flash-lite(-preview)?$/, allowances: limits(15, 250_000, 500) },
    { ids: /^gemma-4-/, allowances: limits(30, 16_000, 14_400) },
  ],
  mayTrain: true,
  catalog: {
    shortName: "Gem",
    listFormat: "google",
    // Only its own API takes back the signatures of its thinking.
    api: "google-generative-ai",
    paths: { list: "/models?pageSize=1000" },
    paced: true,
    key: { url: "https://aistudio.google.com/apikey", header: "x-goog-api-key" },
    // Only an account with billing has credit, or a cap on spending.
    paidSigns: { words: /paid[ _-]?tier|prepayment credits|spend(ing)? (cap|limit)/i },
  },
  quirks: {
    signatures: /(^google-(generative-ai|vertex) |generativelanguage\.).*gemini-(?![12]\D)/,
  },
  refusals: [
    {
      words: /^generate\w*perday/m,
      kind: "daily-quota",
      example: [429, "GenerateRequestsPerDayPerProjectPerModel"],
    },
    // The model has no free quota, whatever wait is stated.
    {
      words: /quota exceeded.{0,200}limit: 0\b/,
      kind: "model-gone",
      example: [429, "Quota exceeded for metric: requests, limit: 0"],
    },
    {
      words: /user location is not supported/,
      kind: "auth",
      example: [400, "User location is not supported"],
    },
    {
      words: /malformed function call/,
      kind: "model-glitch",
      example: [400, "MALFORMED_FUNCTION_CALL"],
    },
    // The message names this limit even where the details are left out.
    {
      words: /input token count, limit: (?<minuteTokens>\d+)/,
      example: [429, "free_tier_input_token_count, limit: 8192"],
    },
    {
      words: /max ?output ?tokens.{0,120}? to (?<outputBelow>\d+) \(exclusive/,
      example: [400, "maxOutputTokens is from 1 to 8193 (exclusive)"],
    },
    {
      words: /missing.{0,10}thought.?signature/,
      quirk: "signatures",
      example: [400, "A call is missing a thought_signature"],
    },
  ],
};
