// Reads and edits one settings file. Which files an extension reads is in host.ts.
import { isUtf8 } from "node:buffer";
import { messageOf, UserError } from "@pi-thrift/core";
import type * as v from "valibot";
import { check } from "./check.ts";
import { changeFile, readBytes } from "./files.ts";
import type { Edit } from "./jsonc.ts";
import { load } from "./lazy.ts";

export type { Edit };

const MAX_SETTINGS_BYTES = 2 ** 20;

/** A missing file is `ok`, with the schema's defaults. */
export type Settings<Value> = { ok: true; value: Value } | { ok: false; message: string };

export async function readSettings<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): Promise<Settings<v.InferOutput<Schema>>> {
  try {
    const text = readText(path);
    const input = text === "" ? {} : parse(path, text, await load(() => import("./jsonc.ts")));
    return { ok: true, value: validate(path, input, schema) };
  } catch (error) {
    // The parser recurses, so only nesting can exhaust the stack.
    const message =
      error instanceof RangeError ? `${path} is nested too deeply.` : messageOf(error);
    return { ok: false, message };
  }
}

/**
 * Edits the file as it is now, under a lock, keeping the user's comments.
 * Throws, and writes nothing, if the file is broken or the edits would break it.
 */
export async function editSettings<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
  edits: (current: v.InferOutput<Schema>, written: unknown) => Edit[],
): Promise<v.InferOutput<Schema>> {
  const jsonc = await load(() => import("./jsonc.ts"));
  return changeFile(path, (write) => {
    const before = readText(path);
    const written = parse(path, before, jsonc);
    const after = jsonc.editJsonc(before, edits(validate(path, written, schema), written));
    const value = validate(path, parse(path, after, jsonc), schema);
    write(after, { fsync: true });
    return value;
  });
}

function readText(path: string): string {
  const bytes = readBytes(path, MAX_SETTINGS_BYTES) ?? Buffer.alloc(0);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new UserError(`${path} is not UTF-8 text. Save it with the UTF-8 encoding.`);
}

function parse(path: string, text: string, jsonc: typeof import("./jsonc.ts")): unknown {
  const parsed = jsonc.parseJsonc(text);
  if (!parsed.ok) throw new UserError(`${path} is not valid JSON: ${parsed.problem}.`);
  // Editors read this key to find the JSON Schema.
  if (isObject(parsed.value)) delete parsed.value.$schema;
  return parsed.value;
}

function validate<Schema extends v.GenericSchema>(
  path: string,
  input: unknown,
  schema: Schema,
): v.InferOutput<Schema> {
  const checked = check(schema, input);
  if (!checked.ok) throw new UserError(`${path}: ${checked.problem}.`);
  const keys = findListAsObject(input, checked.value);
  if (!keys) return checked.value;
  const where = keys.length > 0 ? `"${keys.join(".")}"` : "the top level";
  throw new UserError(`${path}: ${where}: expected an object, found a list.`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** valibot takes a list where it expects an object, and reads its indexes as keys. */
function findListAsObject(input: unknown, output: unknown): string[] | undefined {
  if (!isObject(input) || !isObject(output)) return undefined;
  if (Array.isArray(input) && !Array.isArray(output)) return [];
  for (const key of Object.keys(input)) {
    const rest = findListAsObject(input[key], output[key]);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
