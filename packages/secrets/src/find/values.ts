// What a value looks like: random, a stand-in for a secret, or a reference to one.

const DEFAULTS =
  /^(?:true|false|null|none|nil|undefined|yes|off|auto|empty|unset|enabled|disabled|required|optional|include|omit|same-origin|string|number|boolean|unknown|object|default|root|admin|user|guest|test|testing|local|localhost|development|production|postgres|postgresql|mysql|redis|ollama|lm-?studio|bearer|basic|oauth2?|x-oauth-basic|pass|passwd|password|secret|token|key|value|api[-_]?key|todo|tbd)$/i;
const STAND_IN =
  /(?:^|[^a-z])(?:your|example|sample|dummy|placeholder|redacted|change[-_ ]?(?:me|this|it)|replace[-_ ]?(?:me|this|with)|not[-_ ]?(?:needed|set|required)|insert|here$)|x{4}|\*{3}|\.{3}|…|^my[-_]?(?:api|secret|pass|token|key)[a-z_-]*$/i;
const REFERENCE =
  /^(?:\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$\d$|\$\(|<.*>$|\{.*\}$|%\w+%$|%\(?\w*\)?s$)|\$\{|\{\{/;
const PATH = /^(?:~|\.{1,2})?\/[\w.@-]+(?:\/|$)|^[A-Za-z]:\\|^[a-z][a-z\d+]*:\/\//;

function classOf(code: number): "lower" | "upper" | "digit" | undefined {
  if (code >= 97 && code <= 122) return "lower";
  if (code >= 65 && code <= 90) return "upper";
  return code >= 48 && code <= 57 ? "digit" : undefined;
}

/** Generated text changes between cases and digits at nearly every second character; names do not. */
export function isRandom(value: string, charsPerChange = 4): boolean {
  let changes = 0;
  for (let at = 1; at < value.length; at++) {
    const before = classOf(value.charCodeAt(at - 1));
    const here = classOf(value.charCodeAt(at));
    if (before && here && before !== here && !(before === "upper" && here === "lower")) changes++;
  }
  return changes >= Math.max(4, Math.min(value.length, 80) / charsPerChange);
}

export function hasLetterAndDigit(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value);
}

/** Too short, a well-known default, an example, a variable's name, a path or an address. */
export function isNoSecret(value: string): boolean {
  if (value.length < 4 || DEFAULTS.test(value) || REFERENCE.test(value)) return true;
  if (/^[a-z][a-z\d+]*:\/\//.test(value)) return true;
  return (STAND_IN.test(value) || PATH.test(value)) && !isRandom(value);
}

/** Whether it can be masked wherever it appears, without taking ordinary words and numbers too. */
export function isDistinctive(value: string): boolean {
  return value.length >= (/^(?:[a-z]+|\d+)$/i.test(value) ? 8 : 6) && new Set(value).size > 2;
}
