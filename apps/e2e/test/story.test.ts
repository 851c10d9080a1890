import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { hasProgram } from "../src/index.ts";
import { BUILD_REQUEST, createStory, STORY_BUDGET_TOKENS } from "../src/story/story.ts";

it.runIf(hasProgram("tmux"))(
  "falls from spent subscriptions to the pool, and builds through refusals and an outage",
  async () => {
    await using box = await createStory();
    const screen = await box.terminal([], { columns: 80, rows: 50 });

    expect(await screen.waitFor("started on free-pool/auto")).toMatch(/Skipped anthropic.*100%/);
    await screen.submit(`/build ${BUILD_REQUEST}`);
    await screen.waitFor("Approve");
    expect(box.git("branch", "--list")).toBe("* main");
    await screen.press("Right", "Enter");

    // Every extension's status shares the last line, and none is cut off.
    const footer = (await screen.waitFor(/build \d\/3.*\n*$/)).trimEnd().split("\n").at(-1);
    expect(footer).toMatch(/build \d\/3.*Kilo 4.*OVH \d$/);

    expect(await screen.waitFor("/build merge")).toMatch(/Time spent waiting: \d+s/);
    await screen.waitFor("Build passed");
    const { calls } = box.simulator;
    expect(new Set(calls.map(({ status }) => status))).toEqual(new Set([200, 429, 503]));
    expect(Math.max(...calls.map((call) => call.inputTokens))).toBeLessThan(STORY_BUDGET_TOKENS);
    await screen.submit("/build merge");
    await screen.waitFor("Merged");
    expect(box.git("rev-list", "--count", "main")).toBe("4");
    const gate =
      'import("./test.js").then(() => import("./words.js")).then((w) => console.log(w.farewell("all")))';
    const printed = execFileSync(process.execPath, ["-e", gate], { cwd: box.project });
    expect(String(printed)).toBe("Goodbye, all\n");
    expect(box.blockedHosts()).toEqual([]);
  },
);
