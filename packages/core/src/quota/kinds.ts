// What a refusal means. Words outrank the status: a 400 can be a dead key, and a 401 a quota.

export const REFUSAL_KINDS = [
  "rate-limit",
  "daily-quota",
  "too-large",
  "context-overflow",
  "auth",
  "no-credit",
  "model-gone",
  "overloaded",
  "model-glitch",
  "bad-request",
  "network",
  "empty-reply",
  "silence",
] as const;
export type RefusalKind = (typeof REFUSAL_KINDS)[number];

export interface Evidence {
  status: number | undefined;
  /** Messages and codes in lower case, with spaces for underscores and no links. */
  words: string;
  /** The request is larger than a whole limit, so no wait can help. */
  neverFits: boolean;
  /** A limit of zero: the plan does not include this model. */
  noQuota: boolean;
  /** A limit of a day or longer is spent. */
  daySpent: boolean;
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** Kilo's limit on anonymous use, for all models at one address. */
export const ADDRESS_LIMIT = /promotion model limit reached/;

const GLITCH = anyOf(
  /(tool use|output parse|json validate|tool call validation) failed/,
  /malformed (function call|response)|failed to (call a function|parse tool call|generate json)/,
);
const OVERFLOW = anyOf(
  /(context|prompt|model|sequence|input) (length|window|size|limit).{0,40}(exceed|too l)/,
  /(exceed|longer than|greater than|too large for).{0,60}(context|(prompt|input|model) length)/,
  /maximum (context|prompt|input) length|current length is \d+ while/,
  /reduce the length of the (messages|input|prompt)/,
  /input token count.{0,40}exceeds|(prompt|input) (is )?too long|range of input length/,
  /max (completion )?tokens must be at least 1, got -|exceeded model token limit/,
  /tokens \+ .?max new tokens.? must be/,
);
const TOO_LARGE = /(request|payload|body|entity|content) (is )?too large|tokens limit reached/;
const MODERATION = /moderation|flagged|content (policy|filter)|prohibited content|guardrail/;
const DEAD_KEY = anyOf(
  /(invalid|incorrect|wrong|missing|expired|no) (api.?key|x-api-key|auth|credentials)/,
  /(api.?key|access token).{0,30}(invalid|not valid|expired|not found|leaked|revoked|disabled)/,
  /auth(entication|orization) (failed|error)|unauthenticated|provider is not configured/,
  /(account|organization|consumer).{0,60}(suspended|restricted|deactivated)/,
  /user location is not supported/,
);
const GONE = anyOf(
  /decommissioned|end of life|paid model auth required|no endpoints found|not found for account/,
  /model not found|(unknown|unavailable|invalid|no such) model\b|not a valid model/,
  /\bmodel\b.{0,80}(does not exist|not found|no longer (available|supported)|been (retired|removed|deprecated))/,
  /model (permission blocked|terms required)|(no|not have) access to (the |this )?model/,
);
const NO_CREDIT = anyOf(
  /payment required|insufficient (balance|credit|funds|quota)|(more|out of) credits/,
  /(balance|credits?) (is |are )?(too low|depleted|exhausted)|spend(ing)? (limit|cap)|key limit exceeded/,
);
const OVERLOAD = anyOf(
  /overloaded|high (demand|traffic)|capacity exceeded|(over|at) capacity|queue exceeded/,
  /degraded function|worker local total request limit|workers are busy|no free models available/,
);
const LIMITED = /rate.?limit|quota|too many (requests|tokens)|resource.?(has been )?exhausted/;
const DAILY = /per.?day|by.?day|\b[rt]pd\b|\bdaily\b|per 86400s|per.?month|\bmonthly\b/;
const UNAVAILABLE = /(temporarily|service) unavailable|internal server error/;
const NETWORK = anyOf(
  /connection|network|socket|fetch failed|terminated|timed? ?out|other side closed/,
  /\be(conn[a-z]+|notfound|pipe|ai again)\b|stream ended/,
);

/** The first rule that holds decides. */
const RULES: [RefusalKind, (evidence: Evidence) => boolean][] = [
  ["model-glitch", ({ words }) => GLITCH.test(words)],
  // As a 401 this was the cap for 24 hours. As a 429 it is the hour's.
  ["daily-quota", ({ words, status }) => ADDRESS_LIMIT.test(words) && status === 401],
  ["rate-limit", ({ words }) => ADDRESS_LIMIT.test(words)],
  ["model-gone", ({ noQuota, status }) => noQuota || status === 410],
  ["too-large", ({ neverFits }) => neverFits],
  [
    "context-overflow",
    ({ words, status }) => OVERFLOW.test(words) && status !== 402 && status !== 429,
  ],
  ["too-large", ({ words, status }) => TOO_LARGE.test(words) || status === 413],
  ["bad-request", ({ words, status = 400 }) => MODERATION.test(words) && status <= 403],
  // A gateway's 5xx may quote a key or a balance, but those are its own.
  ["auth", ({ words, status = 400 }) => DEAD_KEY.test(words) && status < 429],
  ["model-gone", ({ words }) => GONE.test(words)],
  [
    "no-credit",
    ({ words, status = 400 }) => status === 402 || (NO_CREDIT.test(words) && status < 500),
  ],
  // OpenRouter gives high demand as its reason for a limit.
  [
    "overloaded",
    ({ words }) => OVERLOAD.test(words) && !/rate.limit (exceeded|reached)/.test(words),
  ],
  [
    "daily-quota",
    (evidence) => isLimit(evidence) && (evidence.daySpent || DAILY.test(evidence.words)),
  ],
  ["rate-limit", isLimit],
  ["auth", ({ status }) => status === 401 || status === 403],
  ["model-gone", ({ status }) => status === 404],
  [
    "overloaded",
    ({ words, status = 0 }) => UNAVAILABLE.test(words) || status >= 498 || status === 408,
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
  return RULES.find(([, holds]) => holds(evidence))?.[0] ?? "overloaded";
}

/** Worded so that Pi neither retries nor compacts on seeing one in an error. */
export const CAUSES: Record<RefusalKind, string> = {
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
  silence: "no response in time",
};
