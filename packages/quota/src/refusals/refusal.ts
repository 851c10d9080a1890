// Reads a refusal: what it means, how long it lasts, how widely it binds and which limit it names.

import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { SERVICES } from "../services/index.ts";
import { readErrorBody } from "./error-body.ts";
import { type NamedLimit, readFigures } from "./figures.ts";
import { type HeaderMap, headerWaits, type LimitReading, readLimits } from "./headers.ts";
import { kindOf, type RefusalKind } from "./kinds.ts";
import { blamesNothing, DEAD_KEY, ONE_MODELS_COST } from "./phrases.ts";
import { DURATION, parseDuration, parseWait } from "./reset-times.ts";

export interface ErrorResponse {
  /** Undefined when no HTTP response was seen. */
  status?: number;
  headers?: HeaderMap;
  /** The body, a stream's events, or an SDK's error message. */
  body?: string;
}

export interface Refusal {
  kind: RefusalKind;
  /** For an error inside a 200, the status that the error itself gives. */
  status?: number;
  /** The service's own words. They may quote the prompt, so they are shown but never stored. */
  message?: string;
  /** Its codes and types, and the fields that it complains of. */
  codes?: string;
  /** The longest wait that the response states. */
  retryAfterMs?: number;
  /** The token ceiling that it names, for a request or for a minute. */
  limitTokens?: number;
  requestedTokens?: number;
  outputTokens?: number;
  /** Whether it binds all the provider's models. */
  wide?: boolean;
  /** Set on an invalid request that names nothing wrong with it, which another model may take. */
  vague?: boolean;
  /** The window of the limit that was met, where only the service's documents give it. */
  windowMs?: number;
  /** Where the service documents that its day ends at midnight. */
  dayEndsIn?: string;
  /** The rule about history that a service's own words complain of. */
  quirk?: string;
  limits?: NamedLimit[];
  /** From the headers, with any that a gateway put in the body. */
  readings?: LimitReading[];
}

const WAIT_WORDS = new RegExp(
  `(?:(?:again|retry|resets?|available) (?:in|after)|wait(?: for)?):? (?:about |~)?(${DURATION})`,
  "g",
);
const WAIT_UNTIL =
  /(?:again|access|resets?) (?:on|at|after) (\d{4}-\d\d-\d\d)(?: at |t| )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:utc|z)/g;
/** The user's tools can be named anything, such as get_quota. */
const TOOL_NAME = /\b(function|tool|property) ['"`][\w.-]{1,128}['"`]/g;
const WIDE_SCOPE = /^(provider|service|global|account|ip)$/i;
const PATTERNS = SERVICES.flatMap(({ refusals = [], dayEndsIn, allowances }) =>
  refusals.map((pattern) => ({ ...pattern, dayEndsIn, allowances })),
);

export function readRefusal(response: ErrorResponse, now: number): Refusal {
  const body = readErrorBody(response.body ?? "");
  const given = Object.entries(response.headers ?? {}).map(([name, value]) => [
    name.toLowerCase(),
    value,
  ]);
  const headers: HeaderMap = { ...body.headers, ...Object.fromEntries(given) };
  const status = (response.status ?? 0) >= 300 ? response.status : body.status;
  const words = [...body.messages, ...body.codes, ...body.violations.map(({ id }) => id)]
    .join("\n")
    .toLowerCase()
    .replace(/https?:\/\/\S+/g, "")
    .replace(TOOL_NAME, "$1")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replaceAll("_", " ");
  const matches = PATTERNS.filter(
    (each) => (each.status ?? status) === status && each.words.test(words),
  );
  const matched = new Set(matches.map((each) => each.kind));
  const scopes = matches.map((each) => each.scope);
  const { limits, sizeTokens, minuteTokens, neverFits, ...sizes } = readFigures(
    words,
    body.violations,
    Object.assign({}, ...matches.map((each) => each.words.exec(words)?.groups)),
  );
  const readings = readLimits(headers, now);
  const zero = [...limits, ...readings, ...body.violations].some(({ limit }) => limit === 0);
  const kind = kindOf({
    status,
    words,
    matched,
    neverFits,
    noQuota: status === 429 && zero,
    daySpent:
      body.violations.some(({ id }) => /perday/i.test(id)) ||
      readings.some((each) => !each.refills && each.windowMs >= DAY_MS && each.used >= each.limit),
  });
  const waits = [
    ...headerWaits(headers, now),
    ...body.waits.map((wait) => parseWait(wait, now)),
    ...[...words.replace(/\b(?:an?|one) (?=second|minute|hour)/g, "1 ").matchAll(WAIT_WORDS)].map(
      ([, duration = ""]) => parseDuration(duration),
    ),
    ...[...words.matchAll(WAIT_UNTIL)].map(([, day, time]) => parseWait(`${day}T${time}Z`, now)),
  ].filter((wait) => wait !== undefined);
  const perMinute = limits.find((each) => each.unit === "tokens" && each.windowMs === MINUTE_MS);
  const oversized = kind === "too-large" || kind === "context-overflow";
  // A bare 403 may be about one model, and a gateway passes on what was said of its own key.
  const deadKey = status === 401 || matched.has("auth") || DEAD_KEY.test(words);
  // Inside a 200, the empty balance may be that of whoever serves this one model.
  const broke = kind === "no-credit" && response.status !== 200 && !ONE_MODELS_COST.test(words);
  const ofAccount = kind === "auth" ? deadKey : broke;
  const shared = matches.find((each) => each.kind === "rate-limit" && each.scope === "provider");
  return {
    kind,
    status,
    message: plainLine([...new Set(body.messages)].join(" "), 400),
    codes: plainLine(body.codes.join(" "), 400),
    retryAfterMs: waits.length > 0 ? Math.max(...waits) : undefined,
    limitTokens:
      perMinute?.limit || (oversized ? (sizeTokens ?? body.contextTokens) : minuteTokens),
    ...sizes,
    wide:
      (ofAccount && !scopes.includes("upstream")) ||
      WIDE_SCOPE.test(headers["x-ratelimit-scope"]?.trim() ?? "") ||
      scopes.includes("provider"),
    vague: kind === "bad-request" && blamesNothing(words),
    windowMs: shared?.allowances?.[0]?.windowMs,
    dayEndsIn: matches.find((each) => each.kind === "daily-quota")?.dayEndsIn,
    quirk: matches.find((each) => each.quirk)?.quirk,
    limits: limits.filter(({ limit }) => limit > 0),
    readings,
  };
}
