import { findAssignments } from "./assignments.ts";
import { findLogins } from "./logins.ts";
import { findPrivateKeys } from "./private-keys.ts";
import type { Span } from "./span.ts";

/** The secrets that the text around them gives away. */
export function findInPlace(text: string): Span[] {
  const keys = findPrivateKeys(text);
  // A key's BEGIN line is no secret, and the model needs it to know what the value is.
  const named = findAssignments(text).filter(({ start }) => !text.startsWith("-----BEGIN", start));
  return [...keys, ...findLogins(text), ...named];
}
