// What a refusal means. Words outrank the status: a 400 can be a dead key, and a 401 a quota.
import {
  blamesLongWindow,
  DEAD_KEY,
  GLITCH,
  GONE,
  LIMITED,
  MODERATION,
  NETWORK,
  NO_CREDIT,
  NOT_ON_PLAN,
  OVERFLOW,
  OVERLOAD,
  TOO_LARGE,
  UNAVAILABLE,
} from "./phrases.ts";

/** Each kind's cause, worded so that Pi neither retries nor compacts on seeing one in an error. */
export const CAUSES = {
  "rate-limit": "request limit",
  "daily-quota": "daily limit",
  "too-large": "request too large",
  "context-overflow": "request too long",
  auth: "key rejected",
  "no-credit": "no credit",
  "model-gone": "model not offered",
  overloaded: "service busy or down",
  "model-glitch": "malformed output",
  "bad-request": "invalid request",
  network: "could not be reached",
  "empty-reply": "empty reply",
  "only-thinking": "thinking with no answer",
  repetition: "reply that repeats itself",
  "repeated-call": "same call again and again",
  "cut-off-call": "tool call cut off",
  "input-dropped": "part of the conversation not read",
  "reply-too-long": "reply with no end",
  silence: "no response in time",
  redirect: "redirect to another address, not followed",
};
export type RefusalKind = keyof typeof CAUSES;
export const REFUSAL_KINDS = Object.keys(CAUSES) as RefusalKind[];

export interface Evidence {
  status: number | undefined;
  /** Messages and codes in lower case, with spaces for underscores and no links. */
  words: string;
  /** The kinds that the services' own patterns find in them. */
  matched: Set<RefusalKind | undefined>;
  /** The request is larger than a whole limit, so no wait can help. */
  neverFits: boolean;
  /** A limit of zero: the plan does not include this model. */
  noQuota: boolean;
  /** A limit of a day or longer is spent. */
  daySpent: boolean;
}

/** The first rule that holds decides. `matched` is whether a service's pattern gives its kind. */
const RULES: [RefusalKind, (evidence: Evidence, matched: boolean) => boolean][] = [
  ["redirect", ({ status = 0 }) => status >= 300 && status < 400],
  ["model-glitch", ({ words }, matched) => matched || GLITCH.test(words)],
  ["model-gone", ({ noQuota, status }, matched) => matched || noQuota || status === 410],
  ["too-large", ({ neverFits }) => neverFits],
  ["daily-quota", (_, matched) => matched],
  ["rate-limit", (_, matched) => matched],
  [
    "context-overflow",
    ({ words, status }, matched) =>
      (matched || OVERFLOW.test(words)) && status !== 402 && status !== 429,
  ],
  ["too-large", ({ words, status }, matched) => matched || TOO_LARGE.test(words) || status === 413],
  ["bad-request", ({ words, status = 400 }) => MODERATION.test(words) && status <= 403],
  ["model-gone", ({ words }) => NOT_ON_PLAN.test(words)],
  // A gateway's 5xx may quote a key or a balance, but those are its own.
  [
    "no-credit",
    ({ words, status = 400 }, matched) => (matched || NO_CREDIT.test(words)) && status < 500,
  ],
  ["auth", ({ words, status = 400 }, matched) => (matched || DEAD_KEY.test(words)) && status < 429],
  [
    "model-gone",
    ({ words, status = 0 }) => GONE.test(words) && !(status >= 500 && UNAVAILABLE.test(words)),
  ],
  ["no-credit", ({ status }) => status === 402],
  // High demand may be given as the reason for a limit.
  [
    "overloaded",
    ({ words }, matched) =>
      (matched || OVERLOAD.test(words)) && !/rate.limit (exceeded|reached)/.test(words),
  ],
  [
    "daily-quota",
    (evidence) => isLimit(evidence) && (evidence.daySpent || blamesLongWindow(evidence.words)),
  ],
  ["rate-limit", isLimit],
  ["auth", ({ status }) => status === 401 || status === 403],
  ["model-gone", ({ status }) => status === 404],
  [
    "overloaded",
    ({ words, status = 0 }) =>
      UNAVAILABLE.test(words) || status >= 498 || status === 408 || status === 424,
  ],
  [
    "bad-request",
    ({ words, status = 0 }) => status >= 400 || /invalid (request|argument)/.test(words),
  ],
  ["network", ({ words }) => NETWORK.test(words)],
];

function isLimit({ words, status }: Evidence): boolean {
  return status === 429 || LIMITED.test(words);
}

/** What no rule explains, such as a server's crash text inside a 200, is the service's fault. */
export function kindOf(evidence: Evidence): RefusalKind {
  return (
    RULES.find(([kind, holds]) => holds(evidence, evidence.matched.has(kind)))?.[0] ?? "overloaded"
  );
}
