// Picks the secrets out of variables, .env files and Pi's own files.
import { parseEnv } from "node:util";
import { visit } from "jsonc-parser";
import { kindOfVariable } from "../find/assignments.ts";
import { findInPlace } from "../find/in-place.ts";
import { readName } from "../find/names.ts";
import type { Secret } from "../find/span.ts";
import { isNoSecret, isRandom } from "../find/values.ts";

export function secretsInText(text: string): Secret[] {
  return findInPlace(text).map(({ start, end, kind }) => ({ value: text.slice(start, end), kind }));
}

export function secretsInVariable(name: string, given = ""): Secret[] {
  const value = given.trim();
  const inside = secretsInText(value);
  const isHook = /WEBHOOK/i.test(name) && isRandom(value.slice(value.lastIndexOf("/")));
  const kind = isHook ? "webhook" : kindOfVariable(name, value);
  // Of a private key or a JSON document, only the secret parts are taken.
  const isDocument = inside.length > 0 && /^(?:-----BEGIN|\{)/.test(value);
  return kind && !isDocument ? [{ value, kind }, ...inside] : inside;
}

export function secretsInEnvFile(text: string): Secret[] {
  const variables = Object.entries(parseEnv(text));
  // The text also has the values that are commented out, set twice, or written with escapes.
  return [...secretsInText(text), ...variables.flatMap((each) => secretsInVariable(...each))];
}

/** auth.json and models.json. A value there may instead name a variable or a command. */
export function secretsInPiFile(text: string): Secret[] {
  const secrets: Secret[] = [];
  visit(text, {
    onLiteralValue(literal: unknown, _offset, _length, _line, _column, pathOf) {
      if (typeof literal !== "string") return;
      const path = pathOf();
      const name = String(path.at(-1));
      const value = literal.replace(/^(?:Bearer|Basic|Token) /i, "");
      secrets.push(...secretsInText(literal));
      const isCredential =
        /^(?:key|access|refresh|authorization)$/i.test(name) ||
        readName(name)?.sure ||
        (path.at(-2) === "headers" && (readName(name) || isRandom(value)));
      const isReference = /^!|^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(value);
      if (isCredential && !isReference && !isNoSecret(value))
        secrets.push({ value, kind: "Pi credential" });
    },
  });
  return secrets;
}
