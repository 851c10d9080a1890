import { poolErrorOf } from "@pi-thrift/core";
import { formatMoment } from "@pi-thrift/extension-kit";
import { LEDGER_FILE } from "@pi-thrift/quota/ledger/pacer";
import { describe, expect, it } from "vitest";
import {
  catalogBox,
  errorIn,
  extensionWith,
  OSS,
  readIfThere,
  stateFileIn,
} from "../../src/catalog/support.ts";
import { until } from "../../src/index.ts";

const statuses = (box) => box.simulator.calls.map(({ status }) => status);

/** Uses the minute's two requests in one Pi, and starts a third in another. */
async function exhausted(box) {
  const pi = await box.rpc("--model", OSS);
  box.simulator.clock.advance(60_000 - (box.simulator.clock.now() % 60_000));
  await box.run("--model", OSS, "-p", "One", "Two");
  const settled = pi.prompt("Three");
  await until(() => pi.events.some(({ type }) => type === "turn_start"));
  // A later change to a state file, by which time the request has had its chance.
  await pi.command("/free-refresh");
  return { pi, settled };
}

describe("OVHcloud outside a pool", () => {
  it("waits for its allowance, which every Pi shares, and is never refused", async () => {
    await using box = await catalogBox({ sharedClock: true });
    const { settled } = await exhausted(box);
    expect(statuses(box)).toEqual([200, 200]);
    box.simulator.clock.advance(65_000);
    expect(errorIn(await settled)).toBeUndefined();
    await until(() => statuses(box)[2]);
    expect(statuses(box)).toEqual([200, 200, 200]);
  });

  it("stops waiting on Escape", async () => {
    await using box = await catalogBox({ sharedClock: true });
    const { pi, settled } = await exhausted(box);
    await pi.send({ type: "abort" });
    const last = (await settled).findLast(({ type }) => type === "message_end");
    expect(last.message.stopReason).toBe("aborted");
    expect(await pi.close()).toBe(0);
    expect(statuses(box)).toEqual([200, 200]);
  });

  it("reports a wait of weeks as a date, and does not ask again for hours", async () => {
    await using box = await catalogBox();
    const untilMs = new Date().setUTCHours(24 * 39 + 12, 0, 30);
    const headers = { "retry-after": String(Math.round((untilMs - Date.now()) / 1000)) };
    const body = { message: "API rate limit exceeded" };
    box.simulator.cues.push({ fault: { kind: "refuse", with: { status: 429, headers, body } } });
    const day = formatMoment(untilMs, Date.now()).slice(0, 10);

    for (const first of [true, false]) {
      const { stderr, exitCode } = await box.run("--model", OSS, "-p", "Hi");
      expect(stderr).toContain(`${OSS} has no free requests left until ${first ? day : ""}`);
      expect(exitCode).toBe(1);
    }
    expect(statuses(box)).toEqual([429]);
  });

  it("marks a long wait as an outage with its end, so that a build can wait for it", async () => {
    await using box = await catalogBox();
    const refusal = { status: 429, headers: { "retry-after": "7200" }, body: {} };
    box.simulator.cues.push({ fault: { kind: "refuse", with: refusal } });
    const pi = await box.rpc("--model", OSS);

    for (const _ of ["refused", "held by the ledger"]) {
      const { message } = (await pi.prompt("Hi")).findLast(({ type }) => type === "message_end");
      const { ending, readyAtMs } = poolErrorOf(message);
      expect([ending, Math.round((readyAtMs - Date.now()) / 3_600_000)]).toEqual(["outage", 2]);
    }
    expect(statuses(box)).toEqual([429]);
  });
});

describe("a pooled request", () => {
  it("has its own thinking mode and fetch, and is neither held nor counted", async () => {
    await using box = await catalogBox();
    const code = `pi.registerCommand("pooled", { async handler(_args, ctx) {
      const model = ctx.modelRegistry.find("free-ovh", "gpt-oss-120b");
      const messages = [{ role: "user", content: "Hi", timestamp: 0 }];
      const seen = [];
      const tap = async (...args) => { const response = await fetch(...args); seen.push(response.status); return response; };
      for (const thinking of ["high", "default", "auto"]) {
        const options = { reasoning: "low", pooled: { thinking }, fetch: tap };
        await ctx.modelRegistry.streamSimple(model, { messages }, options).result();
      }
      ctx.ui.notify("responses: " + seen.length);
    } });`;
    const pi = await box.rpc(...extensionWith(box, code));

    expect(await pi.command("/pooled")).toBe("responses: 3");
    const efforts = box.simulator.calls.map(({ body }) => body.reasoning_effort);
    expect(efforts).toEqual(["high", undefined, "low"]);
    expect(readIfThere(stateFileIn(box, LEDGER_FILE))).toBe("");
  });
});
