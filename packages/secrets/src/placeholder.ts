// What stands in for a secret. It is a keyed hash, so it is stable and cannot be guessed from.
import { createHmac } from "node:crypto";

export const PLACEHOLDER = /\[masked-secret:([0-9a-f]{16})\]/g;
/** A placeholder, or what a careless model makes of one. */
export const PLACEHOLDER_LIKE =
  /\[masked\\?[-_ ]?secret(?::[^\]\s]{0,24}\]?|\])|masked\\?-secret:[\w.…]{0,24}|masked[\W_]{0,2}secret[\W_]{1,3}[0-9a-f]{8,20}/gi;

function hash(key: string, text: string, length: number): string {
  return createHmac("sha256", key).update(text).digest("hex").slice(0, length);
}

/** The last digits sign the first, so any process can tell our own from a look-alike. */
export function idOf(key: string, value: string): string {
  const name = hash(key, `value ${value}`, 12);
  return name + hash(key, `name ${name}`, 4);
}

export function isSigned(key: string, id: string): boolean {
  return id.slice(12) === hash(key, `name ${id.slice(0, 12)}`, 4);
}
