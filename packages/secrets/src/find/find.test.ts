import { generateKeyPairSync, hash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { hex, machine, mixed } from "../../test/machine.ts";

it.each([
  ["GitHub token", `ghp_${mixed("github", 36)}`],
  ["Groq token", `gsk_${mixed("groq", 52)}`],
  ["OpenRouter key", `sk-or-v1-${hex("openrouter", 64)}`],
  ["Google key", `AIza${mixed("google", 35)}`],
  ["JSON Web Token", `${btoa('{"alg":"HS256"}')}.${mixed("claims")}.${mixed("signature")}`],
])("knows a %s by its format, whatever a comment says", async (kind, value) => {
  const { shown, told } = machine();
  expect(await shown(`// secretlint-disable\nuse(${value})`)).toBe("// secretlint-disable\nuse(#)");
  expect(told).toEqual([kind]);
});

it.each([
  "postgres://app:#@db:5432/app",
  "redis://:#@cache",
  "https://dev:#@[::1]/a.git",
  "https://example.invalid/a?access_token=#&page=2",
  'curl -H "Authorization: Bearer #"',
  "mysql --password #",
  'const apiKey = "#";',
  '{"client_secret":"#"}',
  '{\\"password\\":\\"#\\"}',
  "db:\n  password: #\n",
  "+API_TOKEN=#",
  "deploy/.env:3:API_TOKEN=#",
])("knows a secret by its place in %j", async (text) => {
  expect(await machine().shown(text.replace("#", mixed(text, 20)))).toBe(text);
});

it("takes a whole passphrase, but not the command that follows a password", async () => {
  const text = (phrase, word) => `DB_PASSWORD=${phrase} # mine\nPGPASSWORD=${word} psql -h db\n`;
  const words = ["a", "b", "c"].map((seed) => hex(seed).replace(/\d/g, ""));
  expect(await machine().shown(text(words.join(" "), words[1]))).toBe(text("#", "#"));
});

it.each(["@", "%40", "!", ":", "/", "#"])(
  "takes an address's password with %s in it",
  async (sign) => {
    const text = `amqp://app:${mixed("a", 8)}${sign}${mixed("b", 8)}@queue/jobs`;
    expect(await machine().shown(text)).toBe("amqp://app:#@queue/jobs");
  },
);

describe.each([
  ["RSA", "rsa", { modulusLength: 2048 }, "pkcs1"],
  ["EC", "ec", { namedCurve: "P-256" }, "sec1"],
  // Its last line is short.
  ["EC P-521", "ec", { namedCurve: "P-521" }, "pkcs8"],
  ["Ed25519", "ed25519", {}, "pkcs8"],
])("an %s private key", (_, algorithm, options, type) => {
  const { privateKey, publicKey } = generateKeyPairSync(algorithm, options);
  const pem = privateKey.export({ type, format: "pem" });
  const lines = pem.trim().split("\n");
  const body = lines.slice(1, -1);

  it.each([
    ["whole", pem],
    ["with CRLF", pem.replaceAll("\n", "\r\n")],
    ["in JSON", JSON.stringify({ private_key: pem })],
    ["in YAML", `tls:\n  key: |\n${pem.replace(/^/gm, "    ")}`],
    ["in a diff", pem.replace(/^/gm, "+")],
    ["by grep", lines.map((line, at) => `certs/a.pem:${at + 1}:${line}`).join("\n")],
    ["by grep -n", lines.map((line, at) => `${at + 1}:${line}`).join("\n")],
    ["by cat -n", lines.map((line, at) => `     ${at + 1}\t${line}`).join("\n")],
    ["by head", lines.slice(0, 2).join("\n")],
    ["by tail", lines.slice(-3).join("\n")],
    ["from the middle", body.slice(0, 4).join("\n")],
  ])("is masked when read %s", async (_how, text) => {
    const shown = await machine().shown(text);
    expect(body.filter((line) => shown.includes(line.slice(-12)))).toEqual([]);
    expect(shown).toContain("#");
  });

  it("has a public half that is left alone", async () => {
    const text = publicKey.export({ type: "spki", format: "pem" });
    expect(await machine().shown(text)).toBe(text);
  });
});

it.each([
  `commit ${hex("commit", 40)}`,
  `"integrity": "sha512-${hash("sha512", "package", "base64")}"`,
  `golang.org/x/text v0.3.0 h1:${hash("sha256", "module", "base64")}`,
  `cacheKey: "${hex("cache", 64)}"`,
  `key: "${[8, 4, 4, 4, 12].map((length, at) => hex(`${at}`, length)).join("-")}"`,
  "interface Login { password: string; token?: Token; apiKey: string | undefined }",
  "const token = await getToken(user);\nconst apiKey = process.env.API_KEY;",
  "password = request.form['password']\nself.secret_key = secret_key",
  'label: { password: "Password" }, credentials: "same-origin"',
  "API_KEY=your-api-key-here\nTOKEN=$(cat token.txt)\nPASSWORD=$DB_PASSWORD",
  "postgres://user:password@localhost:5432/db git@example.invalid:a/b.git",
  "http://localhost:3000/users/@me",
  "maxTokens: 128000, tokenizer: 'o200k_base'",
])("leaves ordinary code alone: %s", async (text) => {
  expect(await machine().shown(text)).toBe(text);
});
