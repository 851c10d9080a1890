// Fits a call's arguments to its tool's schema, where that can be done in only one way.
import { isDeepStrictEqual } from "node:util";
import { type Fields, isFields, parseJson } from "../syntax/json.ts";
import {
  ARGUMENT_ALIASES,
  COMMAND_NAMES,
  IDLE_ARGUMENTS,
  meanings,
  PATH_NAMES,
  plainName,
} from "./aliases.ts";
import { mainOption, type Schema, typesOf } from "./schema.ts";

const ENVELOPES = ["arguments", "parameters", "args", "input", "params", "properties", "kwargs"];
const STRAY_TOKENS = /<[^<>=]{0,40}>|<parameter=|>/g;

/** Other agents' fields, with the value at which they ask for what Pi's tools do anyway. */
const SAYS_NOTHING: Fields = { command: "str_replace", cwd: ".", workdir: ".", encoding: "utf-8" };

export interface Findings {
  /** Why the call must not run. */
  problems: string[];
  /** Fields that the tool does not have, and that might have changed what the call does. */
  unknown: string[];
  /** Whether a field had another agent's name. */
  renamed: boolean;
}

function fromString(text: string, types: string[]): unknown {
  const word = text.trim();
  if (types.includes("boolean") && /^(true|false)$/i.test(word)) return /^t/i.test(word);
  if (types.includes("null") && /^(null|None)$/.test(word)) return null;
  const numeric = types.includes("number") || types.includes("integer");
  if (numeric && /^-?\d{1,15}(\.\d{1,15})?$/.test(word)) return Number(word);
  const nested = types.includes("array") || types.includes("object");
  return (nested && /^[{[]/.test(word) ? parseJson(word) : undefined) ?? text;
}

function asString(value: unknown, key: string): unknown {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (COMMAND_NAMES.includes(key) && Array.isArray(value)) {
    // Codex's form. Any other list may be one command's words, or several commands.
    const [shell, flag, script] = value;
    const wrapped = value.length === 3 && /^(\/\w+)*\/?(ba|z)?sh -l?c$/.test(`${shell} ${flag}`);
    return wrapped ? script : value.length === 1 ? shell : value;
  }
  // A list of strings may be a file's lines, or its JSON.
  const lines = Array.isArray(value) && value.every((each) => typeof each === "string");
  const isContent = !lines && !COMMAND_NAMES.includes(key) && !PATH_NAMES.includes(key);
  return isContent ? JSON.stringify(value, null, 2) : value;
}

function mendValue(given: unknown, described: Schema, key: string, found: Findings): unknown {
  const types = typesOf(described);
  if (given === null || types.includes("any")) return given;
  const schema = mainOption(described);
  const parses = typeof given === "string" && !types.includes("string");
  const value = parses ? fromString(given, types) : given;
  if (schema.type === "string" && typeof value !== "string") return asString(value, plainName(key));
  if (schema.type === "array" && schema.items) {
    const { items } = schema;
    const list = isFields(value) && items.properties ? [value] : value;
    return Array.isArray(list) ? list.map((each) => mendValue(each, items, key, found)) : list;
  }
  return isFields(value) && schema.properties ? mendFields(value, schema, found) : value;
}

/** Other agents give one edit's fields at the top, where Pi has a list of edits. */
function liftIntoList(fields: Map<string, unknown>, schema: Schema, found: Findings): void {
  const { properties = {}, required = [] } = schema;
  const list = required.find((key) => !fields.has(key) && properties[key]?.items?.required);
  const item = list === undefined ? undefined : properties[list]?.items;
  if (list === undefined || !item?.required) return;
  const loose = [...fields.keys()].filter((key) => !Object.hasOwn(properties, key));
  const known = Object.keys(item.properties ?? {});
  const own = loose.filter((key) => meanings(key, known, ARGUMENT_ALIASES).length === 1);
  if (own.length < item.required.length) return;
  const one = Object.fromEntries(own.map((key) => [key, fields.get(key)]));
  for (const key of own) fields.delete(key);
  fields.set(list, [mendFields(one, item, found)]);
}

function mendFields(given: Fields, schema: Schema, found: Findings): Fields {
  const { properties = {}, additionalProperties } = schema;
  const known = Object.keys(properties);
  // Where any key is allowed, only a missing field is looked for under another name.
  const open = additionalProperties !== undefined && additionalProperties !== false;
  const targets = open ? (schema.required ?? []).filter((key) => !(key in given)) : known;
  const fields = new Map<string, unknown>();
  for (const [name, value] of Object.entries(given)) {
    const names = known.includes(name)
      ? [name]
      : meanings(name.replace(STRAY_TOKENS, ""), targets, ARGUMENT_ALIASES);
    const key = (names.length === 1 && names[0]) || name;
    found.renamed ||= key !== name;
    const field = known.includes(key) ? properties[key] : undefined;
    const mended = field ? mendValue(value, field, key, found) : value;
    if (fields.has(key) && !isDeepStrictEqual(fields.get(key), mended))
      found.problems.push(`it gives "${key}" twice, with different values`);
    fields.set(key, mended);
  }
  liftIntoList(fields, schema, found);
  for (const [key, value] of open ? [] : fields) {
    // Without `replace_all`, an edit whose text occurs twice is refused, so nothing is lost.
    const idle =
      IDLE_ARGUMENTS.has(key) ||
      !value ||
      /^replace_?all$/i.test(key) ||
      value === SAYS_NOTHING[key];
    if (!known.includes(key) && !idle) found.unknown.push(key);
  }
  return Object.fromEntries(fields);
}

/** Arguments are sometimes encoded twice, or wrapped in the call's own envelope. */
function unwrap(given: unknown, known: string[]): unknown {
  const value = typeof given === "string" ? parseJson(given) : given;
  if (Array.isArray(value) && value.length === 1) return value[0];
  if (!isFields(value)) return value;
  const [key = "", ...others] = Object.keys(value).filter((each) => each !== "name");
  if (others.length > 0 || !ENVELOPES.includes(key) || known.includes(key)) return value;
  const inner = typeof value[key] === "string" ? parseJson(value[key]) : value[key];
  return isFields(inner) && !(known.includes("name") && "name" in value) ? inner : value;
}

/** Undefined if they are not an object in any reading. */
export function mendArguments(
  given: unknown,
  schema: Schema,
): (Findings & { fields: Fields }) | undefined {
  const value = unwrap(given, Object.keys(schema.properties ?? {}));
  if (!isFields(value)) return undefined;
  const found: Findings = { problems: [], unknown: [], renamed: false };
  const fields = schema.properties ? mendFields(value, schema, found) : value;
  return { ...found, fields };
}
