// The numbers in a refusal's words: which limit, how much was used, and how large a request may be.

import { MINUTE_MS, SECOND_MS } from "@pi-thrift/core";
import type { ErrorBody } from "./error-body.ts";
import type { Limit } from "./headers.ts";
import { WINDOWS } from "./reset-times.ts";

export interface NamedLimit extends Limit {
  used?: number;
}

export interface Figures {
  limits: NamedLimit[];
  /** The refused request's size, as the service counted it. */
  requestedTokens: number | undefined;
  /** The largest `max_tokens` that the service takes. */
  outputTokens: number | undefined;
  /** The largest request or context that the words name. */
  sizeTokens: number | undefined;
  /** A minute's tokens, in words too loose to keep a count by. */
  minuteTokens: number | undefined;
  /** Whether the request alone is over a limit. */
  neverFits: boolean;
}

const METERED =
  /(input |output )?(requests|tokens) per (sec|min|hour|day)[^:]{0,14}: limit (\d+)(?:, used ~?(\d+))?(?:, requested ~?(\d+))?/;
const PER_SECONDS = /rate limit of (\d+) per (\d+)s exceeded(.{0,40}tokens)?/;
const MINUTE_TOKENS =
  /\b(\d+) (?:input )?(?:tokens (?:per|a|\/) min|tpm\b)|(?<!output )(?:tokens per min|\btpm\b).{0,40}?limit:? (\d+)/;
/** A smaller figure counts something else, such as images. */
const LEAST_SIZE_TOKENS = 256;
/** The surest first. */
const SIZE = [
  /\d \+ \d+ > (\d+)/g,
  /(?:context (?:length|window|size)|context|window|sequence length)(?: limit)?(?: is| of|:)?(?: only| just)? \(?(\d+)/g,
  /(?:tokens allowed|limit is|limit of|max size:|model length of|token limit:?|must be <=) \(?(\d+)/g,
  /(\d{1,12}) maximum/g,
  /(?:maximum|allowed) (?:prompt|input) (?:length|size)(?: is| of|:)? \(?(\d+)/g,
  /(?:cannot exceed|less than|while only|token size|supports up to|limit for this model is|should be \[1,) (\d+)/g,
  /max (?:model len|total tokens)=(\d+)/g,
];
const REQUESTED =
  /(?:requested(?: about)?|length is(?= \d+ while)|token count|contains(?: approximately)?) \(?(\d+)/;
const OUTPUT =
  /max (?:completion |output )?tokens.{0,80}?(?:less than or equal to|at most|<=|not exceed|\[1,|(?<=tokens: \d+ )>) ?.??(\d+)/;

function numberIn(match: string | undefined): number | undefined {
  return match === undefined ? undefined : Number(match);
}

function sizeIn(text: string): number | undefined {
  for (const pattern of SIZE) {
    const sizes = [...text.matchAll(pattern)]
      .filter((match) => !/^ ?(bytes|[kmg]i?b)/.test(text.slice(match.index + match[0].length)))
      .map(([, size]) => Number(size))
      .filter((size) => size >= LEAST_SIZE_TOKENS && Number.isSafeInteger(size));
    // Where the request's size is worded like the limit, the limit is the smaller.
    if (sizes.length > 0) return Math.min(...sizes);
  }
  return undefined;
}

function violated({ id, limit }: ErrorBody["violations"][number]): NamedLimit[] {
  const windowMs = WINDOWS.get(/per(minute|hour|day)/.exec(id.toLowerCase())?.[1] ?? "");
  const unit = /token/i.test(id) ? "tokens" : "requests";
  return windowMs ? [{ unit, windowMs, limit, refills: false }] : [];
}

/** `text` is as `Evidence.words`. `named` has the groups that the services' patterns captured. */
export function readFigures(
  text: string,
  violations: ErrorBody["violations"],
  named: Record<string, string>,
): Figures {
  const limits = violations.flatMap(violated);
  const [, side, counted, window = "", limit, used, requested] = METERED.exec(text) ?? [];
  const windowMs = window ? [...WINDOWS].find(([name]) => name.startsWith(window))?.[1] : undefined;
  const unit = counted === "tokens" ? "tokens" : "requests";
  const neverFits = unit === "tokens" && window !== "sec" && Number(requested) > Number(limit);
  const ofOutput = side === "output ";
  if (windowMs && !ofOutput) {
    limits.push({ unit, windowMs, limit: Number(limit), used: numberIn(used), refills: true });
  }
  const [, count, seconds, tokens] = PER_SECONDS.exec(text) ?? [];
  if (Number(seconds) > 0) {
    const per = { windowMs: Number(seconds) * SECOND_MS, refills: false };
    limits.push({ ...per, unit: tokens ? "tokens" : "requests", limit: Number(count) });
  }
  const metric = numberIn(named.minuteTokens);
  const outputBelow = numberIn(named.outputBelow);
  const outputTokens = outputBelow ? outputBelow - 1 : numberIn(OUTPUT.exec(text)?.[1]);
  if (metric && violations.length === 0) {
    limits.push({ unit: "tokens", windowMs: MINUTE_MS, limit: metric, refills: false });
  }
  return {
    limits: limits.filter((each) => Number.isSafeInteger(each.limit + each.windowMs)),
    requestedTokens:
      counted === "requests" || ofOutput
        ? undefined
        : numberIn(requested ?? REQUESTED.exec(text)?.[1]),
    outputTokens: ofOutput ? numberIn(limit) : outputTokens,
    sizeTokens: sizeIn(text),
    minuteTokens: (!counted && Number(MINUTE_TOKENS.exec(text)?.slice(1).join(""))) || undefined,
    neverFits,
  };
}
