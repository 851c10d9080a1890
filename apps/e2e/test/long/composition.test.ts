import { describe, expect, it } from "vitest";
import { createSandbox, EXTENSIONS, PROBE } from "../../src/index.ts";

const HELLO = "Hello from the simulator.";
const PROVIDERS = ["catalog", "free-pool", "context-shaping"];

const mixes = Array.from({ length: 2 ** EXTENSIONS.length }, (_, bits) =>
  EXTENSIONS.filter((_name, at) => bits & (1 << at)),
);
const orders = mixes.flatMap((mix) => (mix.length > 1 ? [mix, mix.toReversed()] : [mix]));

function sandboxFor(extensions) {
  const first = extensions.includes("catalog") ? "free-kilo/kilo-auto/free" : "sim-plain/b";
  return createSandbox({
    extensions: [...extensions, PROBE],
    files: { "README.md": "A project.\n" },
    settings: {
      "free-pool.json": { pools: { auto: { enabled: true, members: [first, "sim-plain/a"] } } },
      "context-shaping.json": { budgets: { "sim-plain": 8000, "free-kilo": 8000 } },
      "build-engine.json": { ask: false },
    },
  });
}

describe.each(orders.map((order) => [order.join(", ") || "nothing", order]))("%s", (_name, on) => {
  const model = on.includes("free-pool") ? "free-pool/auto" : "sim-plain/a";

  it("answers once after a start, a reload, a new session, a resume and a fork", async () => {
    await using box = await sandboxFor(on);
    const pi = await box.rpc("--model", model);

    async function expectOneAnswer() {
      const before = box.simulator.calls.length;
      const events = await pi.prompt("Hello");
      expect(await pi.send({ type: "get_last_assistant_text" })).toEqual({ text: HELLO });
      expect(box.simulator.calls.length - before).toBe(1);
      const kinds = events
        .filter(({ type }) => type === "entry_appended")
        .map(({ entry }) => entry.customType);
      expect(kinds).toEqual([...new Set(kinds)]);
      expect(kinds.some((kind) => /shaping/.test(kind))).toBe(on.includes("context-shaping"));
      const providers = JSON.parse(await pi.command("/probe-providers"));
      expect(providers).toEqual(PROVIDERS.filter((name) => on.includes(name)));
      const state = await pi.send({ type: "get_state" });
      expect(`${state.model.provider}/${state.model.id}`).toBe(model);
      return state;
    }

    const { sessionFile } = await expectOneAnswer();
    await pi.command("/probe-reload");
    await expectOneAnswer();
    await pi.send({ type: "new_session" });
    await expectOneAnswer();
    await pi.send({ type: "switch_session", sessionPath: sessionFile });
    await expectOneAnswer();
    const { messages } = await pi.send({ type: "get_fork_messages" });
    await pi.send({ type: "fork", entryId: messages.at(-1).entryId });
    await expectOneAnswer();

    expect(await pi.close()).toBe(0);
    const complaints = pi.events.filter(
      ({ type, notifyType, message }) =>
        type === "extension_error" ||
        // The notice that a free model may train on prompts is meant to be seen.
        (["warning", "error"].includes(notifyType) && !/train/.test(message)),
    );
    expect(complaints).toEqual([]);
    expect(pi.stderr()).toBe("");

    // Print mode ends only when nothing is left running.
    const printed = await box.run("--model", model, "-p", "Hello");
    expect(printed).toEqual({ stdout: `${HELLO}\n`, stderr: "", exitCode: 0 });
    expect(box.blockedHosts().filter((host) => !host.endsWith("pi.dev"))).toEqual([]);
  });
});
