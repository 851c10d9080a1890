// A scratch home and project with a masker, and made-up values to put in them.
import { hash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createMasker } from "../src/masker.ts";
import { PLACEHOLDER } from "../src/placeholder.ts";

export const hex = (seed, length = 32) => hash("sha512", seed).slice(0, length);
export const mixed = (seed, length = 32) =>
  hash("sha512", seed, "base64").replace(/\W/g, "").slice(0, length);

/** `files` are relative to the project, which is beside the agent directory in the home. */
export function machine(files = {}) {
  const home = mkdtempSync(join(tmpdir(), "secrets-"));
  const [cwd, agentDir] = [join(home, "project"), join(home, "agent")];
  vi.stubEnv("HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  function write(path, content) {
    mkdirSync(dirname(resolve(cwd, path)), { recursive: true });
    writeFileSync(resolve(cwd, path), content);
  }
  mkdirSync(cwd);
  for (const [path, content] of Object.entries(files)) write(path, content);
  const [told, problems] = [[], []];
  const masker = createMasker({
    cwd,
    agentDir,
    onMasked: (kinds) => told.push(...kinds),
    onProblem: (problem) => problems.push(problem),
  });
  return {
    ...masker,
    agentDir,
    write,
    told,
    problems,
    /** The masked text, with # for each placeholder. */
    shown: async (text) => (await masker.maskText(text)).replace(PLACEHOLDER, "#"),
    /** A model's call, as Pi gets it. */
    call: (name, input) =>
      masker.restore({ content: [{ type: "toolCall", name, arguments: input }] }).content[0],
  };
}
