// The publisher's programs, run against the simulator in a scratch folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createSandbox } from "@pi-thrift/e2e";

export async function createSite() {
  const box = await createSandbox({ extensions: ["catalog"] });
  const folder = join(box.project, "site");
  async function run(program, ...args) {
    const script = join(import.meta.dirname, "../src", program);
    const settings = ["--settings", join(box.agentDir, "free-catalog.json")];
    const child = spawn(process.execPath, [script, ...settings, ...args], {
      cwd: box.project,
      env: box.env,
    });
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, exitCode: child.exitCode };
  }
  const read = (file) =>
    existsSync(join(folder, file)) ? readFileSync(join(folder, file), "utf8") : undefined;
  return Object.assign(box, {
    publish: (...args) => run("main.ts", "--out", folder, ...args),
    liveCheck: () => run("live-check.ts"),
    published: () => ({ snapshot: read("latest.json"), page: read("index.html") }),
  });
}
