// What the tests in the real Pi share.
import { createSandbox, until } from "../../src/index.ts";
import { OBSERVER, switches } from "../../src/model-waterfall/observations.ts";
import { subscribe, THIRD_PARTY_LOGINS } from "../../src/model-waterfall/subscriptions.ts";

export const DEFAULT = "sim-plain/a";
export const PI_SETTINGS = { quietStartup: true, defaultProvider: "sim-plain", defaultModel: "a" };
export const READY = "(auto)";

export async function signedIn(used, file, { extensions = [], settings = {} } = {}) {
  const box = await createSandbox({
    extensions: [OBSERVER, THIRD_PARTY_LOGINS, "model-waterfall", ...extensions],
    settings: { "settings.json": PI_SETTINGS, ...settings },
  });
  return Object.assign(box, subscribe(box, used, file));
}

export const usageRequests = (box) =>
  box.simulator.requests.filter(({ path }) => /^.usage/.test(path));
export const selected = (box) => switches(box).map((each) => each.selected);
export const unwrapped = (screen) => screen.replace(/\s+/g, " ");

export async function pick(terminal, model) {
  await terminal.type(`/model ${model}`);
  // An Enter may only accept a completion.
  await until(async () => {
    await terminal.press("Enter");
    return (await terminal.screen()).includes("Model: ");
  });
}

/** Starts Pi with the first rung's answer held back, until the returned function is called. */
export async function startHeld(box, args = []) {
  const { promise, resolve } = Promise.withResolvers();
  box.endpoints.anthropic.hold = () => promise;
  const terminal = await box.terminal(args);
  await until(() => box.endpoints.anthropic.requests.length > 0);
  await terminal.waitFor(READY);
  return [terminal, resolve];
}
