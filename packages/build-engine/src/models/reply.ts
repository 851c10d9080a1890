// Reads the JSON in a model's reply, as small models really write it.
import { UserError } from "@pi-thrift/core";
import { check } from "@pi-thrift/extension-kit/check";
import { parseJsonc } from "@pi-thrift/extension-kit/jsonc";
import type * as v from "valibot";

/** Its message tells the model what to put right. */
export class BadFormat extends UserError {}

/** Takes the object out of any thinking, code fence or chatter around it. */
export function jsonIn(reply: string): unknown {
  // Thinking that was cut short may hold a draft, which is no answer.
  const text =
    reply
      .split("</think>")
      .at(-1)
      ?.replace(/^\s*<think>[\s\S]*/, "") ?? "";
  const fenced = [...text.matchAll(/^```(?:json)?\s*\n([\s\S]*?)\n```/gm)].map(
    (found) => found[1] ?? "",
  );
  let problem = "it holds no JSON object";
  for (const candidate of [...fenced.toReversed(), text]) {
    const [start, end] = [candidate.indexOf("{"), candidate.lastIndexOf("}")];
    if (start < 0 || end < start) continue;
    const parsed = parseJsonc(candidate.slice(start, end + 1));
    if (parsed.ok) return parsed.value;
    problem = `it is not valid JSON: ${parsed.problem}`;
  }
  throw new BadFormat(problem);
}

export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> {
  const checked = check(schema, input);
  if (!checked.ok) throw new BadFormat(checked.problem);
  return checked.value;
}
