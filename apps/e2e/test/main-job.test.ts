import { readFileSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import { createSandbox, FAILING_TEST, FIX_STEPS, until } from "../src/index.ts";

const ON_POOL = ["--model", "free-pool/auto"];

function pooled(members, script) {
  return createSandbox({
    extensions: ["catalog", "free-pool"],
    files: FAILING_TEST,
    script,
    settings: { "free-pool.json": { pools: { auto: { enabled: true, members } } } },
  });
}

describe("coding through free-pool/auto", () => {
  const members = ["free-kilo/kilo-auto/free", "free-ovh/gpt-oss-120b"];
  const limited = { service: "kilo", after: 2, fault: { kind: "refuse", with: "rateLimit" } };

  it("fixes a failing test in print mode while the first member starts refusing", async () => {
    await using box = await pooled(members, steps(...FIX_STEPS));
    box.simulator.cues.push({ ...limited });

    const { stdout, stderr, exitCode } = await box.run(...ON_POOL, "-p", "Fix the failing test");

    expect({ stdout, exitCode }).toEqual({ stdout: `${FIX_STEPS.at(-1).text}\n`, exitCode: 0 });
    expect(stderr).not.toMatch(/error/i);
    expect(readFileSync(join(box.project, "sum.js"), "utf8")).toContain("a + b");
    const calls = box.simulator.calls.map(({ service, status }) => `${service} ${status}`);
    expect(calls).toEqual(["kilo 200", "kilo 200", "kilo 429", "ovh 200", "ovh 200"]);
    expect(box.simulator.calls.at(-1).turns.at(-1).text).toContain("sum: ok");
  });

  it("runs each tool once and shows no error over RPC", async () => {
    await using box = await pooled(members, steps(...FIX_STEPS));
    box.simulator.cues.push({ ...limited });
    const pi = await box.rpc(...ON_POOL);

    const events = await pi.prompt("Fix the failing test");

    const of = (type) => events.filter((event) => event.type === type);
    expect(of("tool_execution_end").map(({ toolName, isError }) => [toolName, isError])).toEqual([
      ["read", false],
      ["edit", false],
      ["bash", false],
    ]);
    const replies = of("message_end").filter(({ message }) => message.role === "assistant");
    expect(replies.map(({ message }) => `${message.provider} ${message.stopReason}`)).toEqual([
      "free-kilo toolUse",
      "free-kilo toolUse",
      "free-ovh toolUse",
      "free-ovh stop",
    ]);
    expect(of("auto_retry_start")).toEqual([]);
    expect(events.filter((event) => event.notifyType === "error")).toEqual([]);
  });

  it("sends each member its own key, or none", async () => {
    await using box = await pooled(["sim-nim/acme/flash", members[0], "sim-plain/a"]);
    box.simulator.cues.push({ times: 2, fault: { kind: "refuse", with: "rateLimit" } });

    await box.run(...ON_POOL, "-p", "Hello");

    const keys = box.simulator.calls.map((call) => call.headers.authorization);
    expect(keys).toEqual(["Bearer nim-key", undefined, "Bearer plain-key"]);
  });

  it("is still on the pool when the conversation is resumed", async () => {
    await using box = await pooled(members);
    await box.run(...ON_POOL, "-p", "Hello");

    const pi = await box.rpc("--continue");

    const state = await pi.send({ type: "get_state" });
    expect(state.model).toMatchObject({ provider: "free-pool", id: "auto" });
    expect(state.messageCount).toBeGreaterThan(1);
  });

  it("cancels the request under way, and tries no other member", async () => {
    await using box = await pooled(members);
    box.simulator.cues.push({ fault: { kind: "stall" } });
    const pi = await box.rpc(...ON_POOL);
    const settled = pi.prompt("Hello");
    const call = await until(() => box.simulator.calls.find((each) => each.fault));

    await pi.send({ type: "abort" });

    const last = (await settled).findLast((event) => event.type === "message_end");
    expect(last.message.stopReason).toBe("aborted");
    await until(() => call.interrupted);
    expect(box.simulator.calls).toHaveLength(1);
  });
});
