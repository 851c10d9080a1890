import { join } from "node:path";
import { expect, it } from "vitest";
import { modelsCalled, ON_POOL, pooled } from "../../src/free-pool/pooled.ts";
import { ROOT } from "../../src/index.ts";

const extensions = ["free-pool", join(ROOT, "apps/e2e/src/free-pool/slow-login.ts")];
const OWN_DEFAULT = { defaultProvider: "free-pool", defaultModel: "auto" };

it.each([
  ["named on the command line", ON_POOL, {}],
  ["the user's default", [], OWN_DEFAULT],
])("answers when %s, in whatever order Pi's own checks finish", async (_, args, own) => {
  await using box = await pooled({}, { extensions, settings: { "settings.json": own } });
  box.env.NODE_OPTIONS = `--import ${join(ROOT, "apps/e2e/src/catalog/reversed-reads.mjs")}`;

  const { stderr, exitCode } = await box.run(...args, "-p", "Hello");

  expect([stderr, exitCode, modelsCalled(box)]).toEqual(["", 0, ["a"]]);
});
