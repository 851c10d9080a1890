// The part of a tool's JSON Schema that mending reads.

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  additionalProperties?: unknown;
}

export function typesOf(schema: Schema): string[] {
  const options = schema.anyOf ?? schema.oneOf;
  return options ? options.flatMap(typesOf) : [schema.type ?? "any"].flat();
}

/** A field that may also be null is described by its one other option. */
export function mainOption(schema: Schema): Schema {
  const options = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== "null");
  return (options?.length === 1 && options[0]) || schema;
}

/** The form of the arguments, to show a model: {"path": <string>, "limit"?: <number>}. */
export function formOf(given: Schema): string {
  const schema = mainOption(given);
  if (schema.items) return `[${formOf(schema.items)}]`;
  if (!schema.properties) return `<${[...new Set(typesOf(schema))].join(" or ")}>`;
  const fields = Object.entries(schema.properties).map(
    ([key, each]) => `"${key}"${schema.required?.includes(key) ? "" : "?"}: ${formOf(each)}`,
  );
  return `{${fields.join(", ")}}`;
}
