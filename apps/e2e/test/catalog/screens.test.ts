import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CODER, catalogBox, extensionWith, HELLO, kiloModel } from "../../src/catalog/support.ts";
import { hasProgram, until } from "../../src/index.ts";

const COUNTS = "free Kilo 4 · OVH 2";
const lastStatus = (pi) => pi.events.findLast(({ method }) => method === "setStatus").statusText;

describe("/free-export", () => {
  it("writes readable JSON with the raw rows, and overwrites only when told to", async () => {
    await using box = await catalogBox();
    const path = join(box.project, "my lists/all.json");
    const exportAs = (args) => box.run("-p", `/free-export ${args}`);
    expect((await exportAs('"my lists/all.json"')).stdout).toBe(`Wrote 8 models to ${path}.\n`);
    const text = readFileSync(path, "utf8");
    const kilo = JSON.parse(text).services.find(({ provider }) => provider === "free-kilo");
    expect(text).toContain('\n  "services": [\n');
    expect(kilo.sources.list.rows).toEqual(box.simulator.services.kilo.documents["/models"]().data);
    expect(kilo.models.at(-1)).toMatchObject({ id: "acme/premium", state: "paid" });

    box.write(path, "mine");
    expect(await exportAs(path)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("--force"),
    });
    expect(readFileSync(path, "utf8")).toBe("mine");
    await exportAs(`--force ${path}`);
    expect(readFileSync(path, "utf8")).toContain("acme/premium");
  });

  it("asks where there is someone to ask", async () => {
    await using box = await catalogBox({ files: { "free-models.json": "mine" } });
    const pi = await box.rpc();
    expect(await pi.command("/free-export")).toBe("Nothing was written.");
    expect(box.git("status", "--short")).toBe("");
    pi.onDialog = () => true;
    await pi.command("/free-export");
    expect(box.git("status", "--short")).toBe("M free-models.json");
  });
});

describe("/free-footer", () => {
  it("acts at once, from an argument or its menu, and saves", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc();
    expect(lastStatus(pi)).toBe(COUNTS);
    await pi.command("/free-footer counts off");
    expect(lastStatus(pi)).toBeUndefined();
    expect((await box.run("-p", "/free-footer")).stdout).toBe("Footer: default, counts off.\n");
    pi.onDialog = ({ options }) => options.find((option) => option.endsWith("counts: off"));
    await pi.command("/free-footer");
    expect(lastStatus(pi)).toBe(COUNTS);
    expect(await pi.command("/free-footer wide")).toContain("takes one of");
  });

  it("keeps a choice that it cannot save, and says so", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc();
    box.configure("free-catalog.json", "{ half edited");
    expect(await pi.command("/free-footer counts off")).toContain(
      "holds for now, but was not saved",
    );
    expect(lastStatus(pi)).toBeUndefined();
    expect(readFileSync(join(box.agentDir, "free-catalog.json"), "utf8")).toBe("{ half edited");
  });
});

describe.runIf(hasProgram("tmux"))("in the terminal", () => {
  it("searches, shows detail and selects at 50 columns", async () => {
    await using box = await catalogBox();
    kiloModel(box, "acme/vision:free").row = { name: "Seer\u001b]0;owned\u0007\u001b[2J One" };
    const terminal = await box.terminal([], { columns: 50, rows: 40 });
    await terminal.waitFor("free K4 O2");
    await terminal.submit("/free-catalog");
    await terminal.waitFor("1 of 8");
    await terminal.type("images");
    await terminal.waitFor(/1 of 1[\s\S]*Kilo 131K 16K +yes +yes modes may +free/);
    await terminal.press("Tab");
    await terminal.waitFor(/Evidence[\s\S]*Name: Seer One[\s\S]*History[\s\S]*Kilo list: 5 rows/);
    await terminal.press("Enter");
    expect(await terminal.waitFor("Now on free-kilo/acme/vision:free.")).toContain("free K4 O2");

    await terminal.submit("/free-catalog paid");
    await terminal.waitFor("acme/premium");
    await terminal.press("Escape");
    await until(async () => !(await terminal.screen()).includes("Free catalog"));
    await terminal.submit("Hi");
    await terminal.waitFor(HELLO);
    expect(box.simulator.calls[0].model).toBe("acme/vision:free");
  });

  it("keeps the counts through an error and a reply, and lends the footer to compact", async () => {
    await using box = await catalogBox();
    box.simulator.cues.push({ fault: { kind: "refuse", with: { status: 400, body: "Nope" } } });
    const terminal = await box.terminal(["--model", CODER]);
    await terminal.waitFor(COUNTS);
    await terminal.submit("Hi");
    expect(await terminal.waitFor("Nope")).toContain(COUNTS);
    await terminal.submit("Again");
    expect(await terminal.waitFor(HELLO)).toContain(COUNTS);

    await terminal.submit("/free-footer compact");
    await terminal.waitFor(/^project · \d+%\/131K · acme\/coder:free · high · free Kilo 4/m);
    await terminal.submit("/free-thinking none");
    await terminal.waitFor("acme/coder:free · none");
    await terminal.submit("/free-footer default");
    expect(await terminal.waitFor("~/project")).toContain(COUNTS);
  });

  it("leaves another extension's footer alone", async () => {
    await using box = await catalogBox();
    const footer = '() => ({ render: () => ["THEIR FOOTER"], invalidate() {} })';
    const other = extensionWith(
      box,
      `pi.on("session_start", (_event, ctx) => ctx.ui.setFooter(${footer}));`,
    );
    const terminal = await box.terminal(other);
    await terminal.waitFor("THEIR FOOTER");
    await terminal.submit("/free-footer default");
    expect(await terminal.waitFor("Footer: default")).toContain("THEIR FOOTER");
  });
});
