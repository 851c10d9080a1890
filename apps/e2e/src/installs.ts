// The ways that the suite, and other releases of Pi, get onto a user's machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { x } from "tinyexec";
import { EXTENSIONS, ROOT } from "./locations.ts";
import type { Sandbox } from "./sandbox.ts";

async function run(cwd: string, program: string, args: string[], env = {}): Promise<string> {
  const { exitCode, stdout, stderr } = await x(program, args, { nodeOptions: { cwd, env } });
  if (exitCode !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Installs a release of Pi apart from the workspace, once, and gives its entry point. */
export async function installPi(name: string, version: string): Promise<string> {
  const folder = join(ROOT, ".toolchain", `pi-${version}`);
  const installed = join(folder, "node_modules", name);
  if (!existsSync(join(folder, "package-lock.json"))) {
    const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
    await run(ROOT, "npm", ["install", ...flags, `${name}@${version}`]);
  }
  return join(installed, JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).bin.pi);
}

/** Runs `pi install`. npm keeps this machine's own settings, so that it can reach its registry. */
export async function piInstall(box: Sandbox, source: string): Promise<void> {
  const [program, ...args] = box.commandLine(["install", source]);
  const { HOME: _home, ...env } = box.env;
  await run(box.project, program, args, { ...env, npm_config_audit: "false" });
}

/** Builds and packs every extension into `folder`, and gives the tarballs by package. */
export async function packExtensions(folder: string): Promise<[name: string, tarball: string][]> {
  await run(ROOT, "turbo", ["run", "build"], { TURBO_TELEMETRY_DISABLED: "1" });
  const packed: [string, string][] = [];
  for (const name of EXTENSIONS) {
    const tarball = join(folder, `${name}.tgz`);
    await run(join(ROOT, "packages", name), "pnpm", ["pack", "--out", tarball]);
    packed.push([`@pi-thrift/${name}`, tarball]);
  }
  return packed;
}

/** Serves the working tree, as a fresh repository, from `git daemon` on loopback. */
export async function serveRepository(box: Sandbox): Promise<{ url: string } & Disposable> {
  const base = join(box.home, "served");
  const repository = join(base, "me", "pi-thrift");
  mkdirSync(repository, { recursive: true });
  const listed = await run(ROOT, "git", ["ls-files", "-z", "-co", "--exclude-standard"]);
  for (const file of listed.split("\0").filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  for (const step of [["init"], ["add", "."], ["commit", "-m", "Release"]]) {
    box.git("-C", repository, ...step);
  }
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  // Started by its own path, because `git daemon` would leave it running as a grandchild.
  const daemon = spawn(join(box.git("--exec-path"), "git-daemon"), [
    ...["--listen=127.0.0.1", `--port=${port}`, `--base-path=${base}`, "--export-all", "--verbose"],
  ]);
  await once(daemon.stderr, "data");
  return {
    url: `git://127.0.0.1:${port}/me/pi-thrift`,
    [Symbol.dispose]: () => void daemon.kill(),
  };
}
