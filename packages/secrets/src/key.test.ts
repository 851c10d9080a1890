import { readFileSync, statSync } from "node:fs";
import { expect, it } from "vitest";
import { hex, machine } from "../test/machine.ts";
import { keyPath } from "./key.ts";

const FILE = "../agent/pi-thrift/masking-key.json";
const LINE = `API_TOKEN=${hex("token")}`;

it("opens a version 1 key, and gives the placeholders that its sessions hold", async () => {
  const sample = readFileSync(new URL("../samples/v1/masking-key.json", import.meta.url));
  const { maskText, problems } = machine({ [FILE]: sample });
  expect(await maskText(LINE)).toMatchInlineSnapshot(
    `"API_TOKEN=[masked-secret:0e5584aa2b5062e5]"`,
  );
  expect(problems).toEqual([]);
});

it("makes each user a key that only they can read, and masks that too", async () => {
  const [mine, theirs] = [machine(), machine()];
  expect(await mine.maskText(LINE)).not.toBe(await theirs.maskText(LINE));
  const path = keyPath(mine.agentDir);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await mine.shown(readFileSync(path, "utf8"))).toBe('{"version":1,"secret":"#"}');
});

it.each(["{", '{"version":2}'])("still masks with %s for a key, and says so once", async (text) => {
  const { shown, problems, agentDir } = machine({ [FILE]: text });
  expect([await shown(LINE), await shown(`${LINE}\n`)]).toEqual(["API_TOKEN=#", "API_TOKEN=#\n"]);
  expect(problems).toEqual([expect.stringContaining(keyPath(agentDir))]);
  expect(readFileSync(keyPath(agentDir), "utf8")).toBe(text);
});
