// An account's usage in one shape for every service, and the units that services give it in.
// It says nothing of a model or a threshold, so one cached reading serves any settings.

import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";

const WindowFigures = v.object({
  /** Null where the service's figures were missing or invalid. */
  usedPercent: v.nullable(v.number()),
  resetAtMs: v.nullable(v.number()),
});
export type WindowFigures = v.InferOutput<typeof WindowFigures>;

/** The service's name for the models that a limit is confined to. */
const only = v.optional(v.string());

const Window = v.object({ label: v.string(), only, ...WindowFigures.entries });
export type Window = v.InferOutput<typeof Window>;

export const Usage = v.object({
  windows: v.array(Window),
  /** Signals that the service will refuse requests, whatever the windows say. */
  blocks: v.optional(v.array(v.object({ reason: v.string(), only }))),
  extraUsage: v.optional(v.boolean()),
  /** When the figures were taken, if the service says. */
  asOfMs: v.optional(v.number()),
});
export type Usage = v.InferOutput<typeof Usage>;

export const NO_FIGURES: WindowFigures = { usedPercent: null, resetAtMs: null };

export function isFull({ usedPercent }: WindowFigures): boolean {
  return (usedPercent ?? 0) >= 100;
}

type Unit = v.GenericSchema<unknown, number>;

function unit<Input>(
  schema: v.GenericSchema<unknown, Input>,
  convert: (input: Input) => number,
): Unit {
  return v.pipe(schema, v.transform(convert), v.number(), v.finite());
}

const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** Each gives percent used. Going past the limit is real; using less than nothing is not. */
export const used = {
  percent: unit(v.pipe(v.number(), v.minValue(0)), (percent) => percent),
  fraction: unit(v.pipe(v.number(), v.minValue(0)), (share) => 100 * share),
  percentLeft: unit(v.pipe(v.number(), v.maxValue(100)), (left) => 100 - left),
  fractionLeft: unit(fraction, (left) => 100 - 100 * left),
};

/** Each gives epoch milliseconds. */
export const moment = {
  iso: unit(v.pipe(v.string(), v.isoTimestamp()), Date.parse),
  isoOrDate: unit(
    v.union([v.pipe(v.string(), v.isoTimestamp()), v.pipe(v.string(), v.isoDate())]),
    Date.parse,
  ),
  epochSeconds: unit(v.number(), (seconds) => seconds * 1000),
  epochMs: unit(v.number(), (ms) => ms),
};

/** Reads windows of one shape. A bad one has no figures, which matters only if it binds. */
export function figuresOf(
  [usedKey, usedUnit]: [string, Unit],
  [resetKey, resetUnit]: [string, Unit],
): (window: unknown) => WindowFigures {
  const schema = v.tuple([usedUnit, v.nullish(resetUnit, null)]);
  return (window) => {
    const fields: Record<string, unknown> = Object(window);
    const parsed = v.safeParse(schema, [fields[usedKey], fields[resetKey]]);
    if (!parsed.success) return NO_FIGURES;
    const [percent, resetAtMs] = parsed.output;
    // Without rounding, a figure exactly at the threshold could fall just under it.
    return { usedPercent: Number(percent.toFixed(6)), resetAtMs };
  };
}

/** A name from a service, fit to store and show. */
export const Name = v.pipe(
  v.string(),
  v.transform((name) => plainLine(name, 40)),
);

/** Its errors quote no value, since a service may echo a token. */
export function parseAnswer<Output>(
  schema: v.GenericSchema<unknown, Output>,
  text: string,
): Output {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  if (issue.type === "parse_json") throw new UserError("the usage report is not JSON");
  const key = plainLine(v.getDotPath(issue) ?? "", 60);
  throw new UserError(`the usage report has no valid ${key ? `"${key}"` : "content"}`);
}
