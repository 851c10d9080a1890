// Finds credentials by their place: in an address, a header, a .netrc file or a command line.
import type { Span } from "./span.ts";
import { hasLetterAndDigit, isNoSecret, isRandom } from "./values.ts";

const isToken = (value: string): boolean => isRandom(value) || hasLetterAndDigit(value);

/** Each pattern's one group is the secret. */
const PLACES: { kind: string; pattern: RegExp; accepts?: (value: string) => boolean }[] = [
  // A password may hold an @, so it runs to the last one.
  { kind: "password in an address", pattern: /:\/\/[^\s:/"'`]{0,128}:([^\s/"'`]{1,512})@[\w[]/dg },
  {
    kind: "password in an address",
    pattern: /:\/\/[\w.-]{1,128}:(?!\d+\/)([\w+=/]{12,128})@[\w[]/dg,
    accepts: isRandom,
  },
  {
    kind: "token in an address",
    pattern: /:\/\/([\w.~%-]{16,512})(?::x-oauth-basic|:)?@\w/dg,
    accepts: isRandom,
  },
  {
    kind: "token",
    pattern: /authorization\\?["']?[ :=]{1,4}\\?["'`]?(?:[a-z]{3,10} )?([\w+/=.~-]{12,})/dgi,
    accepts: isToken,
  },
  { kind: "token", pattern: /\bBearer ([\w+/=.~-]{16,})/dg, accepts: isRandom },
  {
    kind: "password",
    pattern:
      /\b(?:machine|login)[ \t]\S{1,256}\s{1,16}password[ \t]{1,16}(\S{1,256})(?=[\r\n]|$| login)/dg,
  },
  { kind: "password", pattern: /--password ["']?([^\s"'-][^\s"']{5,256})/dg, accepts: isToken },
];

export function findLogins(text: string): Span[] {
  const spans: Span[] = [];
  for (const { kind, pattern, accepts } of PLACES) {
    for (const { 1: value = "", indices } of text.matchAll(pattern)) {
      const [start, end] = indices?.[1] ?? [0, 0];
      if (!isNoSecret(value) && accepts?.(value) !== false) spans.push({ start, end, kind });
    }
  }
  return spans;
}
