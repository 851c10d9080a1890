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
  return Object.assign(
    box,
    subscribe(box, used, { order: ["anthropic", "openai", "google"], ...file }),
  );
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

export const HOUR = 3_600_000;
export const CLAUDE = "anthropic/claude-opus-5-5";

/** Claude, then the Codex login, then a pool. With `only`, that is the one login. */
export async function onPlans(file, { start = DEFAULT, only, extensions = [], ...options } = {}) {
  const [defaultProvider, defaultModel] = start.split("/");
  const retry = { maxRetries: 1, baseDelayMs: 10 };
  const warnings = { anthropicExtraUsage: false };
  const box = await createSandbox({
    ...options,
    extensions: [OBSERVER, "model-waterfall", "free-pool", ...extensions],
    sharedClock: true,
    settings: {
      "settings.json": { ...PI_SETTINGS, defaultProvider, defaultModel, retry, warnings },
      "free-pool.json": {
        pools: { auto: { enabled: true, members: ["sim-plain/b", "sim-plain/c"] } },
      },
      ...options.settings,
    },
  });
  const used = {
    anthropic: 30,
    openai: 20,
    "github-copilot": 5,
    "kimi-coding": 5,
    "opencode-go": 5,
  };
  Object.assign(
    box,
    subscribe(box, used, { order: ["anthropic", "openai", "free-pool"], ...file }),
  );
  const all = { ...box.logins, xai: box.logins.openai };
  const held = only ? [only] : ["anthropic", "openai-codex"];
  box.configure("auth.json", Object.fromEntries(held.map((id) => [id, all[id]])));
  return box;
}

export function spend(box, provider, forMs) {
  box.plans[provider].spentUntilMs = box.simulator.clock.now() + forMs;
}

/** Who got each request for a reply, and its status. */
export const route = (box) =>
  box.simulator.requests
    .filter(({ turns }) => turns)
    .map(({ path, status }) => `${/^.subscription.([^/]+)/.exec(path)?.[1] ?? "pool"} ${status}`);
