// Runs the example of every refusal pattern in the services' profiles.
import { describe, expect, it } from "vitest";
import { SERVICES } from "../services/index.ts";
import { readRefusal } from "./refusal.ts";

const NOW = Date.UTC(2027, 0, 4, 12);
const PATTERNS = SERVICES.flatMap((service) =>
  (service.refusals ?? []).map((pattern) => [service.id, pattern.example, pattern, service]),
);

describe.each(PATTERNS)("%s's refusal %j", (_id, [status, message], pattern, service) => {
  const { words, kind, scope, quirk } = pattern;
  const text = message.toLowerCase().replaceAll("_", " ");
  const { minuteTokens, outputBelow } = words.exec(text)?.groups ?? {};
  const expected = {
    ...(kind && { kind }),
    ...(kind === "daily-quota" && { dayEndsIn: service.dayEndsIn }),
    ...(scope && { wide: scope === "provider" }),
    ...(quirk && { quirk }),
    ...(minuteTokens && { limitTokens: Number(minuteTokens) }),
    ...(outputBelow && { outputTokens: outputBelow - 1 }),
  };
  const body = JSON.stringify({ error: { message } });

  it("is an example of its pattern, which says something", () => {
    expect(text).toMatch(words);
    expect(expected).not.toEqual({});
  });

  it("is read as the profile says", () => {
    expect(readRefusal({ status, body }, NOW)).toMatchObject(expected);
  });

  it("is read the same through a gateway, and from Pi's error message", () => {
    const error = { message: "Provider returned error", code: status, metadata: { raw: body } };
    const passedOn = JSON.stringify({ error });
    expect(readRefusal({ status: 200, body: passedOn }, NOW)).toMatchObject(expected);
    expect(readRefusal({ body: `${status} ${body}` }, NOW)).toMatchObject(expected);
  });
});
