import { cpSync, existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import { describe, expect, it } from "vitest";
import { createSandbox, EXTENSIONS, ROOT } from "../src/index.ts";
import { jsonSchemas, SETTINGS_FILES } from "../src/settings-files.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const pages = globSync(["README.md", "docs/*.md", "packages/*/README.md"], { cwd: ROOT });

it.each(jsonSchemas())("keeps %s as npm run schemas writes it", (path, schema) => {
  expect(JSON.parse(read(path))).toEqual(JSON.parse(JSON.stringify(schema)));
});

describe("the docs", () => {
  const blocks = pages.flatMap((page) =>
    [...read(page).matchAll(/^```jsonc?\n(.*?)^```/gms)].map(([, text]) => [page, text]),
  );

  it.each(blocks)("has a settings block in %s that loads (%#)", async (_page, text) => {
    const file = /^\/\/ ([\w./-]+\.json)/.exec(text)?.[1];
    expect(Object.keys(SETTINGS_FILES)).toContain(file);
    await using box = await createSandbox();
    box.write(file, text);
    const settings = await readSettings(join(box.project, file), SETTINGS_FILES[file]);
    expect(settings).toEqual({ ok: true, value: expect.anything() });
  });

  it.each(pages)("names only files and scripts that exist in %s", (page) => {
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => link);
    expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
    const { scripts } = JSON.parse(read("package.json"));
    const named = [...read(page).matchAll(/npm run ([\w-]+)/g)].map(([, script]) => script);
    expect(named.filter((script) => !(script in scripts))).toEqual([]);
  });
});

it.each(readdirSync(join(ROOT, "configs/examples")))(
  "answers with the %s example",
  async (name) => {
    await using box = await createSandbox({ extensions: EXTENSIONS, keys: false });
    const folder = join(ROOT, "configs/examples", name);
    cpSync(folder, box.agentDir, { recursive: true });
    for (const file of readdirSync(folder)) {
      expect(
        (await readSettings(join(folder, file), SETTINGS_FILES[file])).message,
      ).toBeUndefined();
    }

    const run = await box.run("--model", "free-pool/auto", "-p", "Hello");

    expect(run).toMatchObject({ stdout: "Hello from the simulator.\n", exitCode: 0 });
    // A keyed member is one that Pi has, and lacks only its key here.
    expect(run.stderr).not.toMatch(/no longer listed/);
  },
);
