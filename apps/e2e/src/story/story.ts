// The whole story, for its test, the demo and the README's picture: spent subscriptions, a pool that
// fails over, a small fix, and then a build that meets a total outage.
import { type Reply, type Script, weakModel } from "@pi-thrift/simulator";
import { GREETER, GREETER_FILES, GREETER_REQUEST } from "../build-engine/greeter.ts";
import { bash, kindOf, scriptedBuild, taskOf } from "../build-engine/script.ts";
import { FAILING_TEST, FIX_STEPS } from "../failing-test.ts";
import { EXTENSIONS } from "../locations.ts";
import { subscribe } from "../model-waterfall/subscriptions.ts";
import { createSandbox, type Sandbox } from "../sandbox.ts";

export const FIX_PROMPT = "Fix the failing test";
export const BUILD_REQUEST = GREETER_REQUEST;
export const STORY_BUDGET_TOKENS = 7000;

// The planner reads this file, which by itself is over the budget.
const IDEAS = Array.from({ length: 1200 }, (_, at) => `- Idea ${at}: greet in another way.\n`);

const OUTAGE_SECONDS = 4;
const MEMBERS = ["free-kilo/kilo-auto/free", "free-ovh/gpt-oss-120b", "sim-nim/acme/flash"];

const WEAKNESS = { rate: 0.5, faults: ["qwen", "foreign-names"] };

function storyScript(pauseMs: number | undefined): Script {
  const looks = ["IDEAS.md", "words.js"].map((path) => ({ name: "read", arguments: { path } }));
  const build = scriptedBuild({ ...GREETER, looks, pauseMs });
  const fix: Reply[] = FIX_STEPS.toSpliced(-1, 0, {
    toolCalls: [bash('git commit -qam "Make sum add"')],
  });
  const chat = weakModel((call) => {
    const asked = call.turns.findLast(({ role }) => role === "user")?.text;
    const step = asked === FIX_PROMPT ? fix.shift() : undefined;
    return {
      ...(step ?? { text: "I am a script, and know only the demo's two requests." }),
      pauseMs,
    };
  }, WEAKNESS);
  let outageEndsAtMs: number | undefined;
  return (call) => {
    if (taskOf(call) === "Add farewell") outageEndsAtMs ??= Date.now() + OUTAGE_SECONDS * 1000;
    const leftSeconds = Math.ceil(((outageEndsAtMs ?? 0) - Date.now()) / 1000);
    if (leftSeconds > 0) {
      const body = { error: { message: "The server is overloaded" } };
      const headers = { "retry-after": String(leftSeconds) };
      return { fault: { kind: "refuse", with: { status: 503, headers, body } } };
    }
    if (kindOf(call)) return build(call);
    return chat(call);
  };
}

export async function createStory(pauseMs?: number): Promise<Sandbox> {
  const box = await createSandbox({
    extensions: EXTENSIONS,
    files: { ...FAILING_TEST, ...GREETER_FILES, "IDEAS.md": IDEAS.join("") },
    script: storyScript(pauseMs),
    settings: {
      "settings.json": { quietStartup: true, warnings: { anthropicExtraUsage: false } },
      "free-pool.json": { pools: { auto: { enabled: true, members: MEMBERS } } },
      "context-shaping.json": {
        budgets: Object.fromEntries(MEMBERS.map((name) => [name, STORY_BUDGET_TOKENS])),
      },
      "build-engine.json": { ask: false },
    },
  });
  subscribe(box, { anthropic: 100, openai: 97 }, { order: ["anthropic", "openai", "free-pool"] });
  box.simulator.cues.push({
    service: "kilo",
    after: 2,
    fault: { kind: "refuse", with: "rateLimit" },
  });
  return box;
}
