// Turns a schema's complaint into words that name the key and what was expected.
import * as v from "valibot";
import { plainLine } from "./text.ts";

function explainIssue(issue: v.BaseIssue<unknown>): string {
  const { keys, leaf } = deepest(issue);
  const key = keys.length > 0 ? `"${keys.join(".")}"` : "the top level";
  if (leaf.type === "strict_object" && leaf.expected === "never") {
    return plainLine(`${key} is not a known key`, 300);
  }
  if (leaf.path?.at(-1)?.origin === "key" && leaf.input === undefined) {
    return plainLine(`${key} is missing`, 300);
  }
  // A schema's own message is kept; the library's all start this way.
  const problem = leaf.message.startsWith("Invalid ")
    ? `expected ${leaf.expected ?? `a valid ${leaf.type}`}, found ${plainLine(leaf.received, 60)}`
    : leaf.message;
  return plainLine(`${key}: ${problem}`, 400);
}

/** In a union, the option that got furthest is the one the writer meant. */
function deepest(issue: v.BaseIssue<unknown>): { keys: string[]; leaf: v.BaseIssue<unknown> } {
  const keys = (issue.path ?? []).map((step) => String(step.key));
  const inner = issue.issues?.find((option) => option.path || option.kind === "validation");
  if (!inner) return { keys, leaf: issue };
  const rest = deepest(inner);
  return { keys: [...keys, ...rest.keys], leaf: rest.leaf };
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problem: string };

export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): Checked<v.InferOutput<Schema>> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  return result.success
    ? { ok: true, value: result.output }
    : { ok: false, problem: explainIssue(result.issues[0]) };
}

/** Every problem at once, for a writer to whom each further try costs a request. */
export function problemsIn(schema: v.GenericSchema, input: unknown): string[] {
  return v.safeParse(schema, input, { abortPipeEarly: true }).issues?.map(explainIssue) ?? [];
}
