// Finds keys and tokens by their issuers' formats: secretlint's, and those that it lacks.
import type { Span } from "./span.ts";
import { isNoSecret, isRandom } from "./values.ts";

/** Every format is one such word, so nothing else need be linted. */
const WORD = /(?<![\w+/=.:-])[\w+/=.:-]{16,}/g;
/** secretlint compares each of its findings with every other. */
const BATCH_CHARS = 8_000;

/** These have no fixed length, so they also take a key whose end is cut off. */
const FORMATS: [kind: string, pattern: RegExp][] = [
  ["OpenRouter key", /sk-or-v\d-[\da-f]{8,}/g],
  ["JSON Web Token", /(?<![\w-])eyJ[\w-]{10,}\.[\w-]{8,}(?:\.[\w-]+){0,3}/g],
  ["Google key", /(?<![\w-])(?:AIza|GOCSPX-|ya29\.|1\/\/0)[\w-]{16,}/g],
  ["GitHub token", /(?<![a-z])(?:gh[pousr]|github_pat)_\w{10,}/g],
  [
    "API key",
    /(?<![\w-])(?:(?:sk|csk|nvapi|xai|pplx|glpat|xox[abpr]|pypi)-|(?:gsk|hf|npm|whsec|[sr]k_(?:live|test))_)[\w-]{12,}/g,
  ],
];

// The comment filter would let a file turn masking off. The others report more than the secret, or
// need whole files, and logins.ts and private-keys.ts do their work.
const UNUSED_RULES = /-(?:filter-comments|basicauth|database-connection-string|privatekey|gcp)$/;
const UNUSED_MESSAGES =
  /^(?:AWSSecretAccessKey|AWSAccountID|Npmrc_authToken|PackageJSON_xOauthToken)$/;
const ISSUERS = ["AWS", "GitHub", "GitLab", "OpenAI", "npm"];

type Lint = (content: string) => Promise<Span[]>;
let linter: Promise<Lint> | undefined;

function kindOfRule(ruleId: string): string {
  const issuer = ruleId.replace("@secretlint/secretlint-rule-", "");
  const name = ISSUERS.find((each) => each.toLowerCase() === issuer);
  return `${name ?? issuer.replace(/^./, (first) => first.toUpperCase())} token`;
}

async function loadLinter(): Promise<Lint> {
  const { secretLintProfiler } = await import("@secretlint/profiler");
  const { lintSource } = await import("@secretlint/core");
  const preset = await import("@secretlint/secretlint-rule-preset-recommend");
  // It would keep a mark for every rule of every call, for good.
  secretLintProfiler.setEnabled(false);
  const rules = preset.rules
    .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));
  return async (content) => {
    const { messages } = await lintSource({
      source: { content, filePath: "text", contentType: "text" },
      options: { config: { rules }, noPhysicFilePath: true },
    });
    return messages
      .filter(({ messageId }) => !UNUSED_MESSAGES.test(messageId))
      .map(({ range: [start, end], ruleId }) => ({ start, end, kind: kindOfRule(ruleId) }));
  };
}

function* batchesOf(texts: string[]): Generator<string> {
  let batch = "";
  for (const text of texts) {
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (!/\d|[A-Z]{3}/.test(word) && !isRandom(word)) continue;
      // What is left of an escape such as \n or %3D is no part of the word.
      const skip = text[index - 1] === "\\" ? 1 : text[index - 1] === "%" ? 2 : 0;
      batch += `${word.slice(skip)}\n`;
      if (batch.length < BATCH_CHARS) continue;
      yield batch;
      batch = "";
    }
  }
  if (batch) yield batch;
}

/** The kind of each key in the texts, by its value. */
export async function findFormats(texts: string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const batch of batchesOf(texts)) {
    linter ??= loadLinter();
    for (const { start, end, kind } of await (await linter)(batch)) {
      const value = batch.slice(start, end);
      if (!/EXAMPLE|x{8}/i.test(value)) found.set(value, kind);
    }
    for (const [kind, pattern] of FORMATS) {
      for (const [value] of batch.matchAll(pattern)) {
        if (!found.has(value) && isRandom(value) && !isNoSecret(value)) found.set(value, kind);
      }
    }
  }
  return found;
}
