import { describe, expect, it, vi } from "vitest";
import { hex, machine, mixed } from "../../test/machine.ts";

// Nothing about it, or the words around it, says that it is a secret.
const VALUE = hex("value", 20);
const SAID = `it printed ${VALUE} and left`;
const MASKED = "it printed # and left";

describe("a .env file", () => {
  const line = `DB_PASSWORD=${VALUE}`;
  const utf16 = Buffer.from(`\uFEFF${line}\r\nPORT=3000\r\n`, "utf16le");

  it.each([
    ["no last line break", line],
    ["CRLF", `${line}\r\nPORT=3000\r\n`],
    ["a byte-order mark", `\uFEFF${line}\n`],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["Latin-1", Buffer.from(`# clé\n${line}\n`, "latin1")],
    ["export", `export ${line}\n`],
    ["spaces", `  DB_PASSWORD = ${VALUE}  \n`],
    ["double quotes", `DB_PASSWORD="${VALUE}"\n`],
    ["single quotes", `DB_PASSWORD='${VALUE}'\n`],
    ["a comment after it", `${line} # staging\n`],
    ["the line commented out", `# ${line}\n`],
    ["the name set twice", `${line}\nDB_PASSWORD=${hex("other", 20)}\n`],
    ["a small-letter name", `db_password=${VALUE}\n`],
    ["a broken line before it", `oops\nNOTE="unclosed\n${line}\n`],
    ["an address", `DATABASE_URL=postgres://app:${VALUE}@db/app\n`],
  ])("with %s gives its secret away, and is masked itself", async (_, content) => {
    const { shown } = machine({ ".env": content });
    expect(await shown(SAID)).toBe(MASKED);
    expect((await shown(content.toString())).replaceAll("\0", "")).not.toContain(
      VALUE.slice(4, 12),
    );
  });

  it.each([".env.local", "prod.env", ".envrc", ".dev.vars", "apps/api/.env", "../.env"])(
    "is found as %s",
    async (path) => expect(await machine({ [path]: line }).shown(SAID)).toBe(MASKED),
  );

  it.each([".env.example", "node_modules/x/.env"])("is not read as %s", async (path) => {
    expect(await machine({ [path]: line }).shown(SAID)).toBe(SAID);
  });

  it("counts once it is written, for text that was seen before too", async () => {
    const { shown, write } = machine();
    expect(await shown(SAID)).toBe(SAID);
    write("new/.env", line);
    expect(await shown(SAID)).toBe(MASKED);
  });

  it("deep in a large project counts as soon as a text names it", async () => {
    const paths = Array.from({ length: 100 }, (_, at) => [`m${at}/deep/a.ts`, ""]);
    const { shown, write } = machine(Object.fromEntries(paths));
    await shown("Hello");
    write("m99/deep/.env", line);
    expect(await shown(`cut -d= -f2 m99/deep/.env\n${VALUE}`)).toMatch(/\n#$/);
  });

  it("of another project is read when a text names it", async () => {
    const { shown } = machine({ "../other/.env": line });
    expect(await shown(`cut -d= -f2 ../other/.env\n${VALUE}`)).toMatch(/\n#$/);
  });

  it("has a password with spaces and signs, which is masked as programs print it", async () => {
    const password = `${hex("a", 5)} &"/é${hex("b", 5)}`;
    const { shown } = machine({ ".env": `SMTP_PASS='${password}'` });
    const forms = [password, JSON.stringify(password), encodeURIComponent(password)];
    expect(await shown(forms.join(" | "))).toBe('# | "#" | #');
  });

  it("keeps its ordinary settings", async () => {
    const text =
      "PORT=3000\nNODE_ENV=production\nMAX_TOKENS=4096\nAUTH_ENABLED=true\nAPI_KEY=\nKEY_FILE=./a.pem\n";
    expect(await machine({ ".env": text }).shown(text)).toBe(text);
  });
});

describe("the environment", () => {
  it.each(["DEPLOY_TOKEN", "PGPASSWORD", "ACME_API_KEY", "SESSION_SECRET"])(
    "gives away %s",
    async (name) => {
      const { shown } = machine();
      vi.stubEnv(name, VALUE);
      expect(await shown(SAID)).toBe(MASKED);
    },
  );

  it.each(["GIT_COMMIT", "SSH_AUTH_SOCK", "STRIPE_PUBLIC_KEY"])("keeps %s", async (name) => {
    const { shown } = machine();
    vi.stubEnv(name, VALUE);
    expect(await shown(SAID)).toBe(SAID);
  });
});

it.each([
  [".git/config", `[remote "origin"]\n\turl = https://dev:${VALUE}@example.invalid/a.git\n`],
  [".git/config", `[http]\n\textraheader = AUTHORIZATION: basic ${VALUE}\n`],
  ["../.gitconfig", `[github]\n\ttoken = ${VALUE}\n`],
  ["../.git-credentials", `https://dev:${VALUE}@example.invalid\n`],
  ["../.netrc", `machine example.invalid login dev password ${VALUE}\n`],
  ["../.npmrc", `//example.invalid/:_authToken=${VALUE}\n`],
  ["../agent/auth.json", JSON.stringify({ acme: { type: "api_key", key: VALUE } })],
  ["../agent/auth.json", JSON.stringify({ acme: { type: "oauth", refresh: VALUE } })],
  ["../agent/models.json", `\uFEFF// mine\n{"providers":{"a":{"apiKey":"${VALUE}",},}}`],
  ["../agent/models.json", `{"providers":{"a":{"headers":{"X-Auth":"Bearer ${VALUE}"}}}}`],
])("knows the secret in %s (%#)", async (path, content) => {
  expect(await machine({ [path]: content }).shown(SAID)).toBe(MASKED);
});

it("leaves a variable's name, a command and a local server's dummy key in models.json", async () => {
  const keys = ["ACME_API_KEY", "$ACME_KEY", "!pass show acme", "ollama"];
  const text = JSON.stringify({ providers: keys.map((apiKey) => ({ apiKey })) });
  expect(await machine({ "../agent/models.json": text }).shown(text)).toBe(text);
});

it("masks what git config -l prints", async () => {
  const lines = (value) =>
    `user.name=Dev\ngithub.token=${value}\nurl.https://${value}@example.invalid/.insteadof=gh:\n`;
  expect(await machine().shown(lines(mixed("git")))).toBe(lines("#"));
});
