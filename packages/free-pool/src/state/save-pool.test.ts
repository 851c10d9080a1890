import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { newMember, newPool, PoolSettings } from "../settings.ts";
import { savePool } from "./save-pool.ts";

const FILE = `// note 1
{
  "pools": {
    "auto": {
      "enabled": true, // note 2
      "members": [ // note 3
        // above a
        "p/a", // beside a
        /* above b */
        { "model": "p/b", /* note 4 */ "weight": 2 }, // beside b
        "p/c", // beside c
        // "p/retired",
      ],
    },
  },
}
`;

const folder = mkdtempSync(join(tmpdir(), "pool-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function save(text, change, name = "auto") {
  const path = join(folder, "free-pool.json");
  writeFileSync(path, text);
  const base = (await readSettings(path, PoolSettings)).value.pools[name];
  const pool = change(structuredClone(base) ?? newPool(), path);
  expect((await savePool(path, name, base, pool))[name]).toEqual(pool);
  return readFileSync(path, "utf8");
}

it("writes nothing but what changed", async () => {
  expect(await save(FILE, (pool) => pool)).toBe(FILE);
  const heavier = (pool) => ({
    ...pool,
    members: pool.members.with(1, { ...pool.members[1], weight: 7 }),
  });
  expect(await save(FILE, heavier)).toBe(FILE.replace('"weight": 2', '"weight": 7'));
});

it("moves a member's comments with it", async () => {
  const text = await save(FILE, (pool) => ({ ...pool, members: pool.members.toReversed() }));
  expect(text).toMatch(/"p\/c", \/\/ beside c\n.*above b[\s\S]*above a\n +"p\/a" \/\/ beside a/);
});

it("keeps every comment around the members, whatever is done to them", async () => {
  const models = fc.shuffledSubarray(["p/a", "p/b", "p/c", "p/new"]);
  await fc.assert(
    fc.asyncProperty(
      models,
      fc.integer({ min: 1, max: 3 }),
      fc.constantFrom("\n", "\r\n"),
      async (names, weight, eol) => {
        const members = names.map((model) => ({ ...newMember(model), weight }));
        const text = await save(FILE.replaceAll("\n", eol), (pool) => ({
          ...pool,
          members,
          waitSeconds: 5,
        }));
        const comments = FILE.match(
          names.includes("p/b")
            ? /note \d|(above|beside) \w|retired/g
            : /note [1-3]|(above|beside) \w|retired/g,
        );
        for (const comment of comments) expect(text).toContain(comment);
      },
    ),
    { numRuns: 40 },
  );
});

it("adds a pool beside the others", async () => {
  const text = await save(FILE, (pool) => ({ ...pool, members: [newMember("p/a")] }), "judge");
  expect(text).toContain("// beside b");
});

it("saves nothing over a pool that has changed since the review", async () => {
  const meanwhile = (pool, path) => {
    writeFileSync(path, FILE.replace("p/c", "p/unreviewed"));
    return pool;
  };
  await expect(save(FILE, meanwhile)).rejects.toThrow("has changed");
});
