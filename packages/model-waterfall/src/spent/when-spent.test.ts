import { expect, it } from "vitest";
import { whatFollows } from "./when-spent.ts";

it.each([
  ["ask", "spent", "openai", "waterfall", "ask"],
  ["ask", "spent", undefined, "waterfall", "ask"],
  ["stay", "spent", "openai", "waterfall", "stay"],
  ["switch", "spent", "free-pool", "user", "move"],
  ["switch", "spent", undefined, "waterfall", "stay"],
  ["ask", "barred", "openai", "default", "move"],
  ["ask", "barred", "openai", "user", "ask"],
  ["ask", "barred", "free-pool", "waterfall", "ask"],
  ["ask", "barred", "google-ai-ultra", "waterfall", "ask"],
  ["stay", "barred", "openai", "default", "stay"],
  ["stay", "barred", "free-pool", "waterfall", "stay"],
])("under %s, a %s plan before %s, chosen by %s: %s", (whenSpent, kind, next, chosenBy, step) => {
  expect(whatFollows({ whenSpent, kind, next, chosenBy })).toBe(step);
});
