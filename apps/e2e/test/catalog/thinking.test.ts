import { describe, expect, it } from "vitest";
import { CODER, catalogBox, kiloModel, OSS } from "../../src/catalog/support.ts";
import { until } from "../../src/index.ts";

const VISION = "free-kilo/acme/vision:free";
const levelOf = async (pi) => (await pi.send({ type: "get_state" })).thinkingLevel;
const setLevel = (pi, level) => pi.send({ type: "set_thinking_level", level });

/** The thinking fields of the next request. */
async function sent(box, pi) {
  await pi.prompt("Hi");
  const { reasoning, reasoning_effort } = box.simulator.calls.at(-1).body;
  return reasoning ?? reasoning_effort;
}

describe("on the wire", () => {
  it("auto sends the model's own fields for Pi's level", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", VISION, "--thinking", "low");
    expect(await sent(box, pi)).toEqual({ enabled: true, effort: "high" });
    await setLevel(pi, "off");
    expect(await sent(box, pi)).toEqual({ enabled: false, effort: "none" });
    expect(await pi.command("/free-thinking")).toMatch(
      /: instant \(auto\)\n● auto.*\n○ default.*\n○ instant.*\n○ thinking/,
    );
  });

  it("default sends nothing, even when Pi's level is off", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", CODER, "--thinking", "off");
    await pi.command("/free-thinking default");
    expect(await sent(box, pi)).toBeUndefined();
  });

  it("OVHcloud gets a top-level effort, and a model with no modes gets none", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", OSS, "--thinking", "off");
    expect(await sent(box, pi)).toBe("low");
    await pi.send({ type: "set_model", provider: "free-kilo", modelId: "kilo-auto/free" });
    await setLevel(pi, "high");
    expect(await sent(box, pi)).toBeUndefined();
    expect(await pi.command("/free-thinking high")).toContain('has no thinking mode "high"');
  });

  it("Responses gets the mode in its own form", async () => {
    await using box = await catalogBox();
    const variants = { high: { reasoning: { enabled: true, effort: "high" }, verbosity: "low" } };
    kiloModel(box).row = { opencode: { ai_sdk_provider: "openai", variants } };
    const pi = await box.rpc("--model", CODER);
    expect(await sent(box, pi)).toEqual({ effort: "high" });
    expect(box.simulator.calls[0].body.text).toEqual({ verbosity: "low" });
    await pi.command("/free-thinking default");
    expect(await sent(box, pi)).toBeUndefined();
  });
});

describe("a chosen mode", () => {
  it("moves Pi's level, and is released when the user moves it", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", CODER, "--thinking", "high");
    await pi.command("/free-thinking none");
    expect(await levelOf(pi)).toBe("off");
    expect(await pi.command("/free-thinking")).toContain("● none");
    await setLevel(pi, "low");
    expect((await sent(box, pi)).effort).toBe("low");
    expect(await pi.command("/free-thinking")).toContain("● auto");
  });

  it("belongs to its model, through a switch and a restart", async () => {
    await using box = await catalogBox({
      settings: { "settings.json": { defaultThinkingLevel: "high" } },
    });
    const pi = await box.rpc("--model", CODER);
    await pi.command("/free-thinking low");
    await pi.send({ type: "set_model", provider: "free-ovh", modelId: "gpt-oss-120b" });
    await setLevel(pi, "medium");
    expect(await sent(box, pi)).toBe("medium");
    await pi.send({ type: "set_model", provider: "free-kilo", modelId: "acme/coder:free" });
    expect(await levelOf(pi)).toBe("low");

    await box.run("--model", CODER, "--thinking", "off", "-p", "A flag wins, for one run");
    await box.run("--model", CODER, "-p", "Hi");
    const efforts = box.simulator.calls.slice(-2).map(({ body }) => body.reasoning.effort);
    expect(efforts).toEqual(["none", "low"]);
  });

  it("that disappears is reported, and nothing takes its place", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", CODER);
    await pi.command("/free-thinking low");
    kiloModel(box).thinkingModes = ["none", "high"];
    await pi.command("/free-refresh");
    await until(() => pi.notices().join().includes('no longer has the thinking mode "low"'));
    expect(await sent(box, pi)).toBeUndefined();
    expect(await pi.command("/free-thinking")).not.toContain("●");
  });
});
