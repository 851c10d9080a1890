import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { hex, machine } from "../test/machine.ts";

const PASSWORD = `${hex("a", 6)}$x &${hex("b", 6)}`;

async function masked(files = {}) {
  const box = machine({ ".env": `DB_PASSWORD='${PASSWORD}'`, ...files });
  return { ...box, placeholder: await box.maskText(PASSWORD) };
}

it("restores at any depth of a call", async () => {
  const { call, placeholder } = await masked();
  const input = (value) => ({ path: ".env", edits: [{ oldText: `a${value}b` }], count: 1 });
  expect(call("edit", input(placeholder)).arguments).toEqual(input(PASSWORD));
});

it.each([
  ["unknown", () => `[masked-secret:${hex("unknown", 16)}]`],
  ["without brackets", (text) => text.slice(1, -1)],
  ["cut short", (text) => text.slice(0, 20)],
  ["in capitals", (text) => text.toUpperCase()],
  ["escaped", (text) => text.replace(/[[\]-]/g, "\\$&")],
  ["without its id", () => "[masked-secret]"],
  ["only its id", (text) => text.slice(15, -1)],
])("empties a call whose placeholder is %s", async (_, alter) => {
  const { call, placeholder } = await masked();
  expect(call("write", { path: "a", content: `KEY=${alter(placeholder)}` })).toEqual(
    expect.objectContaining({ arguments: {}, argumentsError: expect.stringContaining("altered") }),
  );
});

it("lets through text in a placeholder's form that the file really holds", async () => {
  const input = { path: "notes.md", content: `See [masked-secret:${hex("notes", 16)}].` };
  const { call } = await masked({ "notes.md": input.content });
  expect(call("write", input).arguments).toEqual(input);
});

it.each(["echo '#'", "cat <<'EOF'\n#\nEOF"])(
  "gives a shell the exact value in %j",
  async (line) => {
    const { call, placeholder } = await masked();
    const { command } = call("bash", { command: line.replace("#", placeholder) }).arguments;
    expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(`${PASSWORD}\n`);
  },
);

it.each(["echo #", 'echo "#"', "cat <<EOF\n#\nEOF"])(
  "refuses %j, which would alter it",
  async (line) => {
    const { call, placeholder } = await masked();
    const { argumentsError } = call("bash", { command: line.replace("#", placeholder) });
    expect(argumentsError).toContain("the shell would alter");
  },
);
