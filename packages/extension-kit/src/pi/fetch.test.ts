import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { takesFetch } from "./fetch.ts";

const ADAPTERS = join(import.meta.dirname, "../../node_modules/@mariozechner/pi-ai/dist/api");

it("knows which of the installed Pi's adapters reject a fetch option", () => {
  const files = readdirSync(ADAPTERS).filter((name) => /^[\w-]+\.js$/.test(name));
  const rejecting = files.filter((name) =>
    /Custom fetch is not supported/i.test(readFileSync(join(ADAPTERS, name), "utf8")),
  );
  expect(rejecting).not.toEqual([]);
  expect(files.filter((name) => !takesFetch({ api: basename(name, ".js") }))).toEqual(rejecting);
});
