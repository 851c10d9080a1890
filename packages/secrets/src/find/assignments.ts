// Finds values that are secret because of the name that they are given.
import { NAME_HINT, readName, type SecretName } from "./names.ts";
import type { Span } from "./span.ts";
import { hasLetterAndDigit, isNoSecret, isRandom } from "./values.ts";

const MAX_NAME = 80;
const NAME_CHAR = /[\w.-]/;
const NAME_END = /[\w.-]{0,80}/y;
const SIGN = /(?:\\?["'])?\]?([ \t]{0,40}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,40})/y;
const QUOTED =
  /"((?:[^"\\\r\n]|\\.){1,4096})(?:"|$)|'([^'\r\n]{1,4096})(?:'|$)|`([^`\r\n]{1,4096})`|\\"([^"\\\r\n]{1,4096})\\"/dy;
/** The rest of a passphrase. A command that follows a variable has flags or paths. */
const MORE_WORDS = /(?: [\w!]{1,40}){1,12}(?=[ \t]*(?:#|$))/my;
const TO_SPACE = /[^\s"'`]\S{0,4096}/y;
const TO_DELIMITER = /[^\s"'`\\&,;)\]}<>]{1,4096}/y;
/** Before a name that starts its line, as cat, grep, a diff or a Dockerfile shows it. */
const LINE_START =
  /(?:^|[\n\r\uFEFF]|\S[:-]\d+[:-]|\.env[\w.]*:|\/:)[-+#\d \t]{0,16}(?:(?:export|declare -x|ENV|set) )?$/;
const VARIABLE = /^[A-Z][A-Z\d_]*$/;
const CODE =
  /^[!&*@(]?[A-Za-z_$][\w$]*(?:[([<]|\??\.[A-Za-z_#][\w$]*(?:$|[.([,;)!?])|::|->)|^[([{/]|[,;]$/;
const IDENTIFIER = /^[A-Za-z_$]+\d{0,3}(?:[A-Z_][A-Za-z_]+)*[!?]?$/;
const ABOUT_ITSELF = /pass|secret|token|key|auth|credential/i;

/** For a variable of the environment or of a .env file, where a value is never code. */
export function kindOfVariable(name: string, value: string): string | undefined {
  const said = readName(name);
  if (!said || isNoSecret(value)) return undefined;
  if (said.kind !== "password" && /^[\d.]{1,9}[a-z]?$/.test(value)) return undefined;
  const plausible = isRandom(value) || (value.length >= 12 && hasLetterAndDigit(value));
  return said.sure || plausible ? said.kind : undefined;
}

/** For a field in code, JSON, YAML or an INI file, where most values are not secrets. */
function isSecretField({ kind, sure }: SecretName, name: string, value: string): boolean {
  if (value.length < 6 || isNoSecret(value) || /\s/.test(value)) return false;
  if (!sure) {
    // Under a name such as "key" or "cacheKey", hashes and UUIDs are ordinary.
    const isHash = /^(?:[\da-f-]+|sha\d+-.*)$/i.test(value) && !VARIABLE.test(name);
    return value.length >= 16 && isRandom(value) && !isHash;
  }
  if (isRandom(value)) return true;
  if (VARIABLE.test(value) && value.includes("_")) return false;
  if (hasLetterAndDigit(value)) return kind === "password" || value.length >= 12;
  if (ABOUT_ITSELF.test(value) || /[^ -~]/.test(value)) return false;
  return kind === "password" ? !/^[A-Z][a-z]+:?$/.test(value) : /^[\w-]{20,}$/.test(value);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function valueAfter(text: string, nameStart: number, nameEnd: number): Span | undefined {
  const sign = matchAt(SIGN, text, nameEnd);
  if (!sign) return undefined;
  const name = text.slice(nameStart, nameEnd).replace(/^-+/, "");
  const said = readName(name);
  if (!said) return undefined;
  const at = nameEnd + sign[0].length;
  const isVariable = VARIABLE.test(name);
  const tight = sign[0] === "=";
  const from = Math.max(0, nameStart - 40);
  const startsLine = LINE_START.test((from > 0 ? "_" : "") + text.slice(from, nameStart));

  const quoted = matchAt(QUOTED, text, at)?.indices?.slice(1).find(Boolean);
  const bare = quoted ? "" : matchAt(startsLine ? TO_SPACE : TO_DELIMITER, text, at)?.[0];
  const [start, end] = quoted ?? [at, at + (bare?.length ?? 0)];
  const value = text.slice(start, end);
  const span = { start, end, kind: said.kind };
  const isCode = !quoted && CODE.test(value) && !(isRandom(value) && !/[(,;]/.test(value));
  if (isVariable && tight) {
    const isCall = isCode && (!startsLine || /[(,[]/.test(value));
    if (startsLine && said.kind === "password" && bare && !isRandom(value))
      span.end += matchAt(MORE_WORDS, text, end)?.[0].length ?? 0;
    return kindOfVariable(name, value) && !isCall ? span : undefined;
  }
  if (isCode) return undefined;
  if (!quoted && !isRandom(value) && !(startsLine && isVariable && said.kind === "password")) {
    // Bare, it may as well be a variable or a type. A number on the end is how people pick passwords.
    const isPicked = said.kind === "password" && /^[a-z]+\d+!?$/i.test(value);
    if (IDENTIFIER.test(value) && (!isPicked || ABOUT_ITSELF.test(value))) return undefined;
    if (!startsLine && !tight && !hasLetterAndDigit(value)) return undefined;
  }
  return isSecretField(said, name, value) ? span : undefined;
}

export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  for (let hint = matchAt(NAME_HINT, text, 0); hint; ) {
    let start = hint.index;
    while (start > hint.index - MAX_NAME && NAME_CHAR.test(text[start - 1] ?? "")) start--;
    // In JSON, a line starts after the two characters \n.
    if (text[start - 1] === "\\" && start < hint.index) start++;
    const end = hint.index + (matchAt(NAME_END, text, hint.index)?.[0].length ?? 1);
    const span = valueAfter(text, start, end);
    if (span) spans.push(span);
    hint = matchAt(NAME_HINT, text, span?.end ?? end);
  }
  return spans;
}
