import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pi-thrift/simulator";
import { publint } from "publint";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import { scriptedBuild } from "../../src/build-engine/script.ts";
import {
  createSandbox,
  EXTENSIONS,
  FAILING_TEST,
  FIX_STEPS,
  hasProgram,
  ROOT,
} from "../../src/index.ts";
import { installPi, packExtensions, piInstall, serveRepository } from "../../src/installs.ts";

const COMMANDS = ["free-catalog", "free-pool", "waterfall", "shaping", "build"];
const members = ["free-kilo/kilo-auto/free", "free-ovh/gpt-oss-120b"];
const files = { ...FAILING_TEST, ...GREETER_FILES };
const settings = {
  "free-pool.json": { pools: { auto: { enabled: true, members } } },
  "context-shaping.json": { budgets: { "free-ovh": 4000 } },
};

async function commandsOf(box) {
  const pi = await box.rpc();
  const { commands } = await pi.send({ type: "get_commands" });
  await pi.close();
  return COMMANDS.filter((name) => commands.some((command) => command.name === name));
}

async function expectMainJob(box) {
  box.simulator.script = steps(...FIX_STEPS);
  const fault = { kind: "refuse", with: "rateLimit" };
  box.simulator.cues.push({ service: "kilo", after: 2, fault });

  const run = await box.run("--model", "free-pool/auto", "-p", "Fix the failing test");

  expect(run).toMatchObject({ stdout: `${FIX_STEPS.at(-1).text}\n`, exitCode: 0 });
  expect(run.stderr).not.toMatch(/error|warning|failed to/i);
  expect(readFileSync(join(box.project, "sum.js"), "utf8")).toContain("a + b");
  expect(box.simulator.calls.map(({ status }) => status)).toEqual([200, 200, 429, 200, 200]);
  expect(await commandsOf(box)).toEqual(COMMANDS);
  // Each command loads its screens on first use, so a missing file or library shows only here.
  for (const line of ["/free-catalog", "/free-pool status", "/waterfall", "/shaping"]) {
    const shown = await box.run("--model", "free-pool/auto", "-p", line);
    expect([line, shown.exitCode, shown.stdout.length > 0]).toEqual([line, 0, true]);
  }

  box.git("commit", "-am", "Make sum add");
  box.simulator.script = scriptedBuild(GREETER);
  const request = `/build --yes --gate "node test.js" ${GREETER_REQUEST}`;
  const built = await box.run("--model", "sim-plain/a", "-p", request);
  expect(built).toMatchObject({ stdout: expect.stringContaining("Build passed"), exitCode: 0 });
}

describe("outside the checkout", () => {
  it("works after pi install from a git repository", async () => {
    await using box = await createSandbox({ files, settings });
    using served = await serveRepository(box);
    await piInstall(box, `git:${served.url}`);
    await expectMainJob(box);
  });

  it("works from the packed tarballs, which hold only what they need", async () => {
    await using box = await createSandbox({ files, settings });
    for (const [name, tarball] of await packExtensions(box.home)) {
      const held = execFileSync("tar", ["-tzf", tarball], { encoding: "utf8" }).trim().split("\n");
      const needed = /^package\/(dist\/[\w-]+\.ts|package\.json|README\.md|CHANGELOG\.md|LICENSE)$/;
      expect(held.filter((file) => !needed.test(file))).toEqual([]);
      expect(held).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
      const bytes = new Uint8Array(readFileSync(tarball)).buffer;
      expect((await publint({ pack: { tarball: bytes }, level: "warning" })).messages).toEqual([]);
      await piInstall(box, `npm:${name}@file:${tarball}`);
    }
    await expectMainJob(box);
  });
});

describe("other releases of Pi", () => {
  it("works on Pi 1.4.0", async () => {
    const cli = await installPi("@earendil-works/pi-coding-agent", "1.4.0");
    await using box = await createSandbox({
      cli,
      extensions: EXTENSIONS,
      files,
      settings,
    });
    await expectMainJob(box);
  });

  it("says once how to update Pi 0.73.1, which still answers", async () => {
    const cli = await installPi("@mariozechner/pi-coding-agent", "0.73.1");
    await using box = await createSandbox({ cli, extensions: EXTENSIONS, settings });

    const { stdout, stderr, exitCode } = await box.run("--model", "sim-plain/a", "-p", "Hello");

    expect({ stdout, exitCode }).toEqual({ stdout: "Hello from the simulator.\n", exitCode: 0 });
    expect(stderr.trim().split("\n")).toEqual([
      expect.stringContaining("npm install -g @earendil-works/pi-coding-agent"),
    ]);
  });
});

describe.runIf(hasProgram("tmux"))("pi config", () => {
  it.each(EXTENSIONS)("lists %s by name, and switches it off by itself", async (name) => {
    await using box = await createSandbox({ settings: { "settings.json": { packages: [ROOT] } } });
    const screen = await box.terminal(["config"]);
    await screen.waitFor(`[x] ${name}/index.ts`);

    await screen.type(`${name}/index`);
    await screen.waitFor(new RegExp(`> +\\[x\\] ${name}/index.ts`));
    await screen.press("Space");
    await screen.waitFor(`[ ] ${name}/index.ts`);

    expect(await commandsOf(box)).toEqual(COMMANDS.toSpliced(EXTENSIONS.indexOf(name), 1));
  });
});
