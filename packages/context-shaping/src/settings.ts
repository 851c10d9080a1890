// The user's context-shaping.json, and the part of it that a project may set.
import { MODEL_NAME } from "@pi-thrift/core";
import * as v from "valibot";

export const SETTINGS_FILE = "context-shaping.json";

const Key = v.pipe(
  v.string(),
  v.regex(/^[^/\s*]+(\/[^\s*]+)?$/, 'expected a provider, or a model as "provider/id"'),
);

const EXPECTED_TOKENS = "expected a whole number of tokens, 1000 or more";
const Tokens = v.pipe(
  v.number(EXPECTED_TOKENS),
  v.integer(EXPECTED_TOKENS),
  v.minValue(1000, EXPECTED_TOKENS),
);

const budgets = v.optional(
  v.pipe(
    v.record(Key, Tokens),
    v.description(
      'The most input tokens in one request, by provider or by "provider/id". The most specific key wins.',
    ),
  ),
  {},
);

export const ShapingSettings = v.strictObject({
  budgets,
  foldModel: v.optional(
    v.pipe(
      v.string(),
      v.regex(MODEL_NAME, 'expected a model as "provider/id"'),
      v.description("The model that summarizes old history. Unset, the selected model does."),
    ),
  ),
});

export const ProjectShapingSettings = v.strictObject({ budgets });
