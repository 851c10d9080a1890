// The cases where the real Pi must keep its model.
import { globSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasProgram, until } from "../../src/index.ts";
import { observe } from "../../src/model-waterfall/observations.ts";
import {
  DEFAULT,
  pick,
  READY,
  selected,
  signedIn,
  startHeld,
  unwrapped,
  usageRequests,
} from "../model-waterfall/support.ts";

describe.runIf(hasProgram("tmux"))("the waterfall in a terminal", () => {
  it("warns and keeps Pi's default, rather than fall to an API key", async () => {
    await using box = await signedIn({ anthropic: 100, openai: 5 });
    box.configure("auth.json", {
      anthropic: box.logins.anthropic,
      openai: { type: "api_key", key: "made-up" },
    });
    const terminal = await box.terminal();

    const screen = await terminal.waitFor("Warning: Waterfall: no rung qualified");
    expect(screen).not.toMatch(/openai|google/);
    expect(screen).not.toContain("↓");
    expect((await observe(box, terminal)).model).toBe(DEFAULT);
  });

  it("takes typing while it reads, and does not switch once a turn is sent", async () => {
    await using box = await signedIn({ anthropic: 10, openai: 10 });
    const [terminal, release] = await startHeld(box);
    await terminal.submit("Hello");
    await terminal.waitFor("Hello from the simulator.");

    release();

    await terminal.waitFor("you sent a message while quotas were being read");
    expect(selected(box)).toEqual([]);
  });

  it.each(["sim-plain/b", DEFAULT])("does not switch once the user picks %s", async (model) => {
    await using box = await signedIn({ anthropic: 10, openai: 10 });
    const [terminal, release] = await startHeld(box);
    await pick(terminal, model);

    release();

    await terminal.waitFor("you chose a model while quotas were being read");
    expect((await observe(box, terminal)).model).toBe(model);
  });

  it("does not switch under a prompt from the command line", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const [terminal, release] = await startHeld(box, ["Hello"]);
    await terminal.waitFor("Hello from the simulator.");

    release();

    await terminal.waitFor("you sent a message");
    expect(selected(box)).toEqual([]);
  });

  it("cancels its reads at a reload, and does not switch", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const [terminal] = await startHeld(box);

    await terminal.submit("/reload");

    expect(await terminal.waitFor("Reloaded")).not.toMatch(/error|stale/i);
    await until(() => box.endpoints.anthropic.requests[0].interrupted);
    expect((await observe(box, terminal)).model).toBe(DEFAULT);
  });

  it("stays out of a session that is continued, opened or forked", async () => {
    await using box = await signedIn({ anthropic: 10 });
    await box.run("-p", "Hello");
    const [file] = globSync(join(box.agentDir, "sessions/*/*.jsonl"));

    for (const args of [["--continue"], ["--session", file], ["--fork", file]]) {
      const terminal = await box.terminal(args);
      await terminal.waitFor("Hello from the simulator.");
      const { snapshot, model } = await observe(box, terminal);
      expect([model, snapshot.note]).toEqual([DEFAULT, "this session was resumed"]);
      await terminal.close();
    }
    expect(usageRequests(box)).toEqual([]);
  });

  it("stays out when the command line names a model, at /new too", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const terminal = await box.terminal(["--model", "sim-plain/b"]);
    await terminal.waitFor(READY);
    await terminal.submit("/new");
    await terminal.waitFor("New session started");

    const { snapshot, model } = await observe(box, terminal);

    expect([model, snapshot.status, usageRequests(box)]).toEqual(["sim-plain/b", "aside", []]);
  });

  it("fails closed on broken settings, and reads them again at /new", async () => {
    await using box = await signedIn({ anthropic: 10 }, { order: ["anthropic", "anthropic"] });
    const terminal = await box.terminal();

    const screen = await terminal.waitFor("The waterfall is off.");
    expect(unwrapped(screen)).toContain('"anthropic" appears twice');
    await terminal.waitFor(READY);
    expect([(await observe(box, terminal)).model, usageRequests(box)]).toEqual([DEFAULT, []]);

    box.configure("model-waterfall.json", { ...box.settings, order: ["anthropic"] });
    await terminal.submit("/new");
    await terminal.waitFor("started on anthropic/claude-opus-5-5");
  });

  it("makes no request under PI_OFFLINE", async () => {
    await using box = await signedIn({ anthropic: 10 });
    box.env.PI_OFFLINE = "1";
    const terminal = await box.terminal();

    expect(unwrapped(await terminal.waitFor("no rung qualified"))).toContain(
      "since PI_OFFLINE is set",
    );
    expect(usageRequests(box)).toEqual([]);
  });
});

describe("the waterfall with no terminal", () => {
  it("neither reads nor switches in print, JSON or RPC mode", async () => {
    await using box = await signedIn({ anthropic: 10 });

    const printed = await box.run("-p", "Hello");
    await box.run("--mode", "json", "Hello");
    const rpc = await box.rpc();
    await rpc.send({ type: "new_session" });
    await rpc.prompt("Hello");

    expect(printed).toEqual({ stdout: "Hello from the simulator.\n", stderr: "", exitCode: 0 });
    expect(box.simulator.calls.map(({ model }) => model)).toEqual(["a", "a", "a"]);
    expect([usageRequests(box), rpc.notices()]).toEqual([[], []]);
  });

  it("prints /waterfall without reading quota or calling a model", async () => {
    await using box = await signedIn({ anthropic: 10 });

    const { stdout, exitCode } = await box.run("-p", "/waterfall");

    expect(unwrapped(stdout)).toContain(
      "anthropic unknown claude-opus-5-5 not read in this session",
    );
    expect(unwrapped(stdout)).toContain("openai disabled not signed in");
    expect([exitCode, box.simulator.requests]).toEqual([0, []]);
  });

  it("has /waterfall say that an empty order turns it off, or what is broken", async () => {
    await using box = await signedIn({ anthropic: 10 }, { order: [] });
    expect((await box.run("-p", "/waterfall")).stdout).toBe("No choice, as the order is empty.\n");

    box.configure("model-waterfall.json", { order: ["claude"] });

    const { stderr, exitCode } = await box.run("-p", "/waterfall");
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('found "claude"')]);
  });
});
