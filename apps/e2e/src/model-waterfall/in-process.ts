// The waterfall's check of its rungs without Pi around it, over a sandbox's logins, endpoints and programs.
import { join } from "node:path";
import type { ModelThinkingLevel } from "@mariozechner/pi-ai";
import {
  type CheckOptions,
  checkRungs,
  type RungCheck,
} from "@pi-thrift/model-waterfall/rungs/check";
import type { AnyModel, RungDeps } from "@pi-thrift/model-waterfall/rungs/rung";
import { WaterfallSettings } from "@pi-thrift/model-waterfall/settings";
import { openCache } from "@pi-thrift/model-waterfall/usage/cache";
import { type Marks, openMarks } from "@pi-thrift/model-waterfall/usage/marks";
import * as v from "valibot";
import { createSandbox, type Sandbox } from "../sandbox.ts";
import { type Subscriptions, subscribe, type WaterfallFile } from "./subscriptions.ts";

/** A test may change any of it between checks. */
export interface Rig extends Subscriptions, AsyncDisposable {
  box: Sandbox;
  deps: RungDeps;
  models: AnyModel[];
  level: ModelThinkingLevel;
  marks: Marks;
  cachePath: string;
  cacheProblems: string[];
  /** Each call is like a new process: only the cache file carries over. */
  check(options?: Partial<CheckOptions> & { order?: string[] }): RungCheck;
}

export function modelOf(provider: string, id: string): AnyModel {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const rest = { cost, contextWindow: 200_000, maxTokens: 8192, api: "none", baseUrl: "" };
  return { provider, id, name: id, reasoning: true, input: ["text"], ...rest };
}

/** Signed in to every subscription, each with quota left. */
export async function createRig(file: WaterfallFile = {}): Promise<Rig> {
  const box = await createSandbox();
  const used = {
    anthropic: 30,
    openai: 30,
    google: 30,
    "github-copilot": 30,
    "kimi-coding": 30,
    "opencode-go": 30,
  };
  const rig: Rig = {
    ...subscribe(box, used, { order: ["anthropic", "openai", "google"], ...file }),
    box,
    models: [
      modelOf("anthropic", "claude-opus-5-5"),
      modelOf("openai", "gpt-6.1-sol"),
      modelOf("google-antigravity", "antigravity-gemini-4-argon"),
      modelOf("muse-code", "muse-wonder-1.0"),
      modelOf("github-copilot", "gpt-6.1-sol"),
      modelOf("openai-codex", "gpt-6.1-sol"),
      modelOf("kimi-coding", "kimi-for-coding"),
      modelOf("opencode-go", "kimi"),
    ],
    level: "medium",
    cachePath: join(box.agentDir, "pi-thrift", "waterfall-readings.json"),
    cacheProblems: [],
    marks: openMarks(join(box.agentDir, "marks.json"), (problem) =>
      rig.cacheProblems.push(problem),
    ),
    deps: {
      // Nothing but the stand-ins is on this PATH, so a real muse or agy is never run.
      env: { HOME: box.home, PATH: join(box.home, "bin") },
      findModel: (provider, id) => rig.models.find((m) => m.provider === provider && m.id === id),
      defaultModel: (provider) => rig.models.find((m) => m.provider === provider),
      access({ provider }) {
        const login = rig.logins[provider];
        return !login ? "none" : login.type === "oauth" ? "login" : "key";
      },
      credential(provider) {
        const login = rig.logins[provider];
        return login?.type === "api_key" ? { access: login.key ?? "" } : login;
      },
      renew: async () => ({}),
      thinkingLevel: () => rig.level,
    },
    check({ order, ...options } = {}) {
      const settings = v.parse(WaterfallSettings, { ...rig.settings, ...(order && { order }) });
      const cache = openCache(rig.cachePath, (problem) => rig.cacheProblems.push(problem));
      return checkRungs(settings, rig.deps, { cache, marks: rig.marks, ...options });
    },
    [Symbol.asyncDispose]: () => box[Symbol.asyncDispose](),
  };
  return rig;
}
