import { expect, it } from "vitest";
import { asksForWork } from "./asks-for-work.ts";

it.each([
  "hi",
  "Hello there!",
  "Good morning, how are you",
  "thanks a lot",
  "continue",
  "what does this repo do",
  "Explain the retry logic.",
  "The build is red. Any thoughts on that?",
  "Why does this fail?\nTypeError: x is not a function",
  "Can you explain this?\n```\nadd(a, b);\n```",
  "これは何をしていますか？",
])("offers no build for %j", (text) => {
  expect(asksForWork(text)).toBe(false);
});

it.each([
  "Add a farewell",
  "Hi! Please add retries to the client.",
  "Could you add a --json flag?",
  "When the file is empty, print a warning",
  "Do the migration in docs/plan.md",
  "Show a spinner while it loads",
  "挨拶の関数を追加してください",
])("offers a build for %j", (text) => {
  expect(asksForWork(text)).toBe(true);
});
