import type { ServiceProfile } from "./profile.ts";

export const openai: ServiceProfile = {
  id: "openai",
  name: "OpenAI",
  refusals: [
    {
      words: /billing (hard limit|not active)/,
      kind: "no-credit",
      example: [400, "billing_not_active"],
    },
    {
      // A ChatGPT plan's codes. Other plans have taken up the first as their wording.
      words: /usage limit (has been )?reached|subscription sharing [a-z ]*usage limit exceeded/,
      kind: "daily-quota",
      example: [429, "The usage limit has been reached"],
    },
    {
      // Pi's Codex adapter words every 429 so. Only a spent plan's has a plan or a distant reset.
      words: /chatgpt usage limit( \(\w+ plan\)\. try again|\. try again in ~([5-9]|\d\d+) min)/,
      kind: "daily-quota",
      example: [429, "You have hit your ChatGPT usage limit (plus plan). Try again in ~90 min."],
    },
  ],
};
