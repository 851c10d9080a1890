// The wording that many services use for each kind of refusal. One service's own is in its profile.
// These match lower-case text with spaces for underscores.

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

export const GLITCH = anyOf(
  /malformed response|failed to parse tool call/,
  /model (produced|generated) (an? )?(invalid|malformed|output that)|error parsing tool call/,
  /invalid (tool generation|function calling output)/,
);
export const OVERFLOW = anyOf(
  /(context|prompt|model|sequence|input) (length|window|size|limit).{0,40}(exceed|too l)/,
  /(exceed|longer than|greater than|too large for).{0,60}(context|(prompt|input|model) len)/,
  /max(imum)? (supported )?(context|prompt|input|sequence) length/,
  /context (size is|length of only)|context overflow/,
  /reduce the (length of the (messages|input|prompt)|input token)/,
  /(input|prompt) token(s| count).{0,40}exceed|(prompt|input) (is )?too long|range of input length/,
  /(prompt|input) (exceeds (the )?max|cannot exceed)|too many (input|prompt) tokens/,
  /long while only \d+ is supported|exceeds maximum allowed token/,
  /too many tokens.{0,20}size limit|must have less than \d+ tokens/,
  /exceeded model token limit/,
  /tokens \+ .?max new tokens.? must be/,
);
export const TOO_LARGE = anyOf(
  /(request|payload|body|entity|content) (is )?too large|tokens limit reached/,
  /(request|payload|body) (size exceeds|exceeds (the maximum size|\d+ bytes))/,
);
export const MODERATION = /moderation|flagged|content (policy|filter)|prohibited content|guardrail/;
export const DEAD_KEY = anyOf(
  /(invalid|incorrect|wrong|missing|expired|\bno) (api.?(key|token)|x-api-key|auth|credentials)/,
  /(api.?key|access token).{0,30}(invalid|not valid|expired|not found|leaked|revoked|disabled)/,
  /\btoken (is|seems|has) (invalid|expired)/,
  /auth(entication|orization) (failed|error)|unauthenticated|provider is not configured/,
  /(account|organization|consumer).{0,60}(suspended|restricted|deactivated)/,
  /(account|organization) (is|has been) disabled/,
);
/** The key is good, but not for this model. */
export const NOT_ON_PLAN = anyOf(
  /model access denied|(no|not have|not allowed to) access (to )?(the |this )?model|(n't|not) have a free quota/,
  /model requires (a )?(subscription|paid)|model.{0,60}not available (in|on|for) your/,
);
export const GONE = anyOf(
  /decommissioned|end of life/,
  /model.?not.?(found|exist|available|supported)|模型不存在/,
  /(unknown|unavailable|invalid|unsupported|no such) model\b(?! (output|response|param))|not a valid model/,
  /\bmodels?\b(?! (?:param|field|option))[ :/]{0,2}(?:\S{1,120} ){0,5}(is |was |has )?(does not exist|not found|no longer (available|supported)|(been )?(retired|removed|deprecated|discontinued))/,
);
export const NO_CREDIT = anyOf(
  /payment required|insufficient (account )?(balance|credit|funds|quota)|(more|out of|have any) credits/,
  /(balance|credits?) (is |are )?(too low|insufficient|depleted|exhausted)|余额不足/,
  /spend(ing)? (limit|cap)|(key|credit) limit exceeded|budget (has been )?exceeded/,
  /enable billing on|arrearage/,
  /free tier.{0,30}has been exhausted/,
);
export const OVERLOAD = anyOf(
  /overloaded|high (demand|traffic)|capacity (temporarily )?(exceeded|exhausted)|queue is full/,
  /\b(over|at|no|out of) (maximum |full )?capacity|(server|service|workers) (is |are )?(too )?busy/,
  // A firewall's page, which says nothing of the key.
  /enable javascript|you have been blocked/,
);
export const LIMITED = anyOf(
  /rate.?limit|(?<!check )quota(?! project)|too many (requests|tokens(?!:))/,
  /resource.?(has been )?exhausted|usage limit|throttl/,
);
export const UNAVAILABLE = anyOf(
  /(temporarily|service) unavailable|internal server error/,
  /upstream.{0,20}time(d )?out/,
);
export const NETWORK = anyOf(
  /connection|network|socket|fetch failed|terminated|timed? ?out|other side closed/,
  /\be(conn[a-z]+|notfound|pipe|ai again)\b|stream ended/,
);

/** A refusal for want of credit that a cheaper model or a shorter reply would get past. */
export const ONE_MODELS_COST = /fewer max tokens|can only afford|(this|paid|premium) models?\b/;

/** All the words that gateways and proxies use to say nothing but that a request failed. */
const FILLER = new Set(
  `a an the it to from by was is has with this your our of could not no unable please try again later
  bad invalid unknown unexpected upstream provider gateway backend server service api model http
  request response error errors exception status code body type id returned failed failure occurred
  rejected process processed processing something went wrong badrequest badrequesterror apierror
  null none nginx cloudflare openresty`.split(/\s+/),
);

export function blamesNothing(words: string): boolean {
  // A word with a digit in it is a status or an id.
  return words.split(/[^\p{L}\d]+/u).every((word) => !word || /\d/.test(word) || FILLER.has(word));
}

const LONG_WINDOW =
  /per.?(day|week|month)|by.?day|\/ ?(day|week|month)\b|\b([rt]pd|daily|weekly|monthly)\b|per 86400s|today's/;
const SHORT_WINDOW = /(\bper.?|\/ ?)(sec(ond)?|min(ute)?|hour)\b|\b([rt]pm|hourly)\b/;
const SALES_LINE = /\b(upgrade|unlock|to (raise|increase))\b[^.\n]*/g;

/** Whether the limit that was met lasts a day or more. An offer or a list of limits does not say so. */
export function blamesLongWindow(words: string): boolean {
  const text = words.replace(SALES_LINE, "");
  if (!SHORT_WINDOW.test(text)) return LONG_WINDOW.test(text);
  return text
    .split(/\.\s|\n/)
    .some(
      (sentence) =>
        LONG_WINDOW.test(sentence) &&
        !SHORT_WINDOW.test(sentence) &&
        /exceed|reached|exhausted|used up/.test(sentence),
    );
}
