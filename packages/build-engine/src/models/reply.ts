// Reads the JSON in a model's reply, as small models really write it.
import { UserError } from "@pi-thrift/core";
import { check } from "@pi-thrift/extension-kit/check";
import { jsonObjectsIn } from "@pi-thrift/replies/json";
import { withoutThinking } from "@pi-thrift/replies/thinking";
import * as v from "valibot";

/** Its message tells the model what to put right. */
export class BadFormat extends UserError {}

/** The last object, or the last of this form, amid any thinking, code fence or chatter. */
export function jsonIn(reply: string, form?: v.GenericSchema): unknown {
  // Thinking that was cut short may hold a draft, which is no answer.
  const objects = jsonObjectsIn(withoutThinking(reply));
  const found = objects.findLast((object) => form && v.is(form, object)) ?? objects.at(-1);
  if (!found) throw new BadFormat("it holds no JSON object that is whole and valid");
  return found;
}

export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> {
  const checked = check(schema, input);
  if (!checked.ok) throw new BadFormat(checked.problem);
  return checked.value;
}
