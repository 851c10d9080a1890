// Runs a command with a suitable Node, the pinned pnpm and the dependencies installed.
// It has to work on Node 20 with nothing else, so it imports no library.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const tools = join(root, ".toolchain");
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };

function preferFolder(folder) {
  env.PATH = `${folder}${delimiter}${env.PATH}`;
}

function versionOf(command) {
  const { status, stdout } = spawnSync(command, ["--version"], { env, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

function install(what, command, args) {
  console.error(`pi-thrift: installing ${what}…`);
  // The command's stdout may be piped, so everything here goes to stderr.
  if (spawnSync(command, args, { cwd: root, env, stdio: ["ignore", 2, 2] }).status === 0) return;
  console.error(`pi-thrift: could not install ${what}. Check the network and run this again.`);
  process.exit(1);
}

function installFromNpm(spec, folder) {
  install(spec, "npm", ["install", "--prefix", folder, "--no-audit", "--no-fund", spec]);
}

function useNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major >= 24 || (major === 22 && minor >= 19)) return preferFolder(dirname(process.execPath));
  const folder = join(tools, "node");
  const bins = [join(folder, "bin"), join(folder, "node_modules", ".bin")];
  if (!bins.some((bin) => versionOf(join(bin, "node")))) {
    rmSync(folder, { recursive: true, force: true });
    const conda = ["create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge"];
    if (versionOf("micromamba")) install("Node 24", "micromamba", [...conda, "nodejs=24"]);
    else installFromNpm("node@24", folder);
  }
  bins.filter(existsSync).forEach(preferFolder);
}

function usePnpm() {
  const folder = join(tools, "pnpm");
  preferFolder(join(folder, "node_modules", ".bin"));
  if (`pnpm@${versionOf("pnpm")}` !== packageManager) installFromNpm(packageManager, folder);
}

function useDependencies() {
  const stamp = join(root, "node_modules", ".lockfile-digest");
  const digest = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    install("dependencies", "pnpm", ["install", "--frozen-lockfile"]);
    writeFileSync(stamp, digest);
  }
  preferFolder(join(root, "node_modules", ".bin"));
}

const [command, ...args] = process.argv.slice(2);
if (!command) {
  console.error("Usage: node scripts/toolchain.mjs COMMAND [ARGUMENT…]");
  process.exit(2);
}
useNode();
usePnpm();
useDependencies();

// The terminal sends Ctrl+C to the command too, which decides what it means.
process.on("SIGINT", () => {});
const { status, error } = spawnSync(command, args, { env, stdio: "inherit" });
if (error) console.error(`pi-thrift: could not run ${command}: ${error.message}`);
process.exit(status ?? 1);
