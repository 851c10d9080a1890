import { describe, expect, it } from "vitest";
import { HELLO } from "../../src/catalog/support.ts";
import { modelsCalled } from "../../src/free-pool/pooled.ts";
import { hasProgram, until } from "../../src/index.ts";
import { lostKey, POOLS } from "../../src/model-swap/support.ts";

const QUESTION = "→ Send nothing";
const answered = (terminal) => until(async () => !(await terminal.screen()).includes(QUESTION));

describe.runIf(hasProgram("tmux"))("the question in the terminal", () => {
  it("sends nothing on Escape or Enter, keeps the prompt, and is answered once", async () => {
    await using box = await lostKey();
    const terminal = await box.terminal(["-c", "Go on please"]);
    for (const key of ["Escape", "Enter"]) {
      const screen = await terminal.waitFor(QUESTION);
      expect(screen).toMatch(/could not use private\/a\. There is no key.*It picked free-kilo/s);
      await terminal.press(key);
      await terminal.waitFor(/─\n ?Go on please *\n─/);
      expect(modelsCalled(box)).toEqual(["a"]);
      await terminal.press("Enter");
    }
    await terminal.waitFor(QUESTION);
    await terminal.press("Down", "Enter");
    await until(() => box.simulator.calls.length === 2);
    expect(JSON.stringify(box.simulator.calls[1].body)).toContain("Go on please");
    await terminal.submit("And more");
    await until(() => box.simulator.calls.length === 3);
  });

  it("comes before /compact, and again after /new", async () => {
    await using box = await lostKey();
    const terminal = await box.terminal(["-c"]);
    await terminal.waitFor("until you");
    await terminal.submit("/compact");
    await terminal.waitFor(QUESTION);
    await terminal.press("Escape");
    await answered(terminal);
    await terminal.submit("/new");
    await terminal.waitFor("New session started");
    await terminal.submit("Hi");
    await terminal.waitFor(QUESTION);
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("comes before the build's offer and before /build, whose words are kept", async () => {
    const extensions = ["catalog", "free-pool", "build-engine"];
    await using box = await lostKey({ extensions, files: { "README.md": "Hello\n" } });
    for (const typed of ["Add a greeting", "/build Add a greeting"]) {
      const terminal = await box.terminal([typed]);
      await terminal.waitFor(QUESTION);
      await terminal.press("Enter");
      await terminal.waitFor(new RegExp(`─\\n ?${typed} *\\n─`));
    }
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("is settled by the user's waterfall in a new session, and never in a resumed one", async () => {
    await using box = await lostKey({
      extensions: ["free-pool", "catalog", "model-waterfall"],
      settings: { "free-pool.json": POOLS, "model-waterfall.json": { order: ["free-pool"] } },
    });
    const resumed = await box.terminal(["-c", "Go on"]);
    await resumed.waitFor(QUESTION);
    expect(modelsCalled(box)).toEqual(["a"]);

    const fresh = await box.terminal();
    await fresh.waitFor("Waterfall: started on free-pool/auto");
    await fresh.submit("Hi");
    await fresh.waitFor(HELLO);
  });
});
