// `npm start`: the real Pi with the suite loaded, in the folder that npm was called from.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const cli = join(root, "node_modules/@mariozechner/pi-coding-agent/dist/bundle/cli.js");

// Ctrl+C is Pi's to handle.
process.on("SIGINT", () => {});
const { status } = spawnSync(process.execPath, [cli, "-e", root, ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
});
process.exit(status ?? 1);
