// A scratch home, project and simulator, and the real Pi running in them.
import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { type Script, type Simulator, startSimulator } from "@pi-thrift/simulator";
import { catalogServices, modelsFile } from "./connections.ts";
import { PI_CLI, ROOT } from "./locations.ts";
import { isOnPath } from "./programs.ts";
import { attachRpc, type Rpc } from "./rpc.ts";
import { openTerminal, type Terminal } from "./terminal.ts";

export interface SandboxOptions {
  /** Package names or absolute paths, in load order. */
  extensions?: readonly string[];
  script?: Script;
  /** The project's files. With any, it is a git repository with one commit. */
  files?: Record<string, string>;
  /** Files for Pi's agent directory. */
  settings?: Record<string, unknown>;
  /** False leaves out the keyed services (sim-plain, sim-groq, …), as for a newcomer. */
  keys?: boolean;
  /** Makes `Date.now()` in Pi follow the simulator's clock. Timers still run in real time. */
  sharedClock?: boolean;
  /** Another Pi's entry point. */
  cli?: string;
}

export interface Sandbox extends AsyncDisposable {
  simulator: Simulator;
  home: string;
  agentDir: string;
  project: string;
  /** Pi's whole environment. `<home>/bin` is first on its PATH. */
  env: NodeJS.ProcessEnv;
  /** Writes into the project, or at an absolute path. Anything but a string is written as JSON. */
  write(path: string, content: unknown): void;
  /** Writes into the agent directory. */
  configure(file: string, content: unknown): void;
  git(...args: string[]): string;
  /** The program and arguments that start Pi with the extensions. */
  commandLine(args: string[]): [string, ...string[]];
  spawn(args: string[]): ChildProcessWithoutNullStreams;
  /** Runs Pi to its end, with no input. */
  run(...args: string[]): Promise<{ stdout: string; stderr: string; exitCode: number | null }>;
  rpc(...args: string[]): Promise<Rpc>;
  terminal(args?: string[], size?: { columns?: number; rows?: number }): Promise<Terminal>;
  /** Hosts other than loopback that Pi tried. No connection to them is ever made. */
  blockedHosts(): string[];
}

function environment(home: string): NodeJS.ProcessEnv {
  return {
    HOME: home,
    PATH: [join(home, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
    LANG: "C.UTF-8",
    TZ: "UTC",
    TMPDIR: tmpdir(),
    GIT_CONFIG_NOSYSTEM: "1",
    PI_CODING_AGENT_DIR: join(home, "agent"),
    PI_SKIP_VERSION_CHECK: "1",
    PI_TELEMETRY: "0",
    NODE_COMPILE_CACHE: join(ROOT, "node_modules/.cache/node"),
    SANDBOX_BLOCKED_FILE: join(home, "blocked"),
  };
}

export async function createSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { extensions = [], cli = PI_CLI, keys = true, files = {}, settings = {} } = options;
  const simulator = await startSimulator({ script: options.script });
  const home = realpathSync(mkdtempSync(join(tmpdir(), "thrift-")));
  const [agentDir, project] = [join(home, "agent"), join(home, "project")];
  const env = environment(home);
  const children: ChildProcessWithoutNullStreams[] = [];
  const terminals: Terminal[] = [];
  const loads = extensions.flatMap((name) => [
    "-e",
    isAbsolute(name) ? name : join(ROOT, "packages", name, "index.ts"),
  ]);
  const preload = ["--import", join(import.meta.dirname, "preload.mjs")];

  const sandbox: Sandbox = {
    simulator,
    home,
    agentDir,
    project,
    env,
    write(path, content) {
      const target = resolve(project, path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(
        target,
        typeof content === "string" ? content : JSON.stringify(content, null, 2),
      );
    },
    configure: (file, content) => sandbox.write(join(agentDir, file), content),
    git: (...args) =>
      execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" }).trim(),
    commandLine: (args) => [process.execPath, ...preload, cli, ...loads, ...args],
    spawn(args) {
      const [program, ...rest] = sandbox.commandLine(args);
      const child = spawn(program, rest, { cwd: project, env });
      children.push(child);
      return child;
    },
    async run(...args) {
      const child = sandbox.spawn(args);
      child.stdin.end();
      const ended = [text(child.stdout), text(child.stderr), once(child, "close")] as const;
      const [stdout, stderr] = await Promise.all(ended);
      return { stdout, stderr, exitCode: child.exitCode };
    },
    async rpc(...args) {
      const rpc = attachRpc(sandbox.spawn(["--mode", "rpc", ...args]));
      await rpc.send({ type: "get_state" });
      return rpc;
    },
    async terminal(args = [], { columns = 80, rows = 30 } = {}) {
      const socket = join(home, `tmux-${terminals.length}`);
      const command = sandbox.commandLine(args);
      const terminal = await openTerminal({ socket, command, cwd: project, env, columns, rows });
      terminals.push(terminal);
      return terminal;
    },
    blockedHosts: () => readFileSync(join(home, "blocked"), "utf8").split("\n").filter(Boolean),
    async [Symbol.asyncDispose]() {
      for (const child of children) child.kill("SIGKILL");
      await Promise.all([simulator.close(), ...terminals.map((terminal) => terminal.close())]);
      await rm(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };

  mkdirSync(project);
  sandbox.write("../blocked", "");
  sandbox.write("../.gitconfig", "[user]\nname = Sandbox\nemail = sandbox@example.invalid\n");
  // Pi downloads its two search tools when it finds none.
  for (const tool of ["fd", "rg"].filter((name) => !isOnPath(name))) {
    sandbox.write(`../bin/${tool}`, "#!/bin/sh\nexit 1\n");
    chmodSync(join(home, "bin", tool), 0o755);
  }
  sandbox.configure("settings.json", { quietStartup: true });
  sandbox.configure("free-catalog.json", { services: catalogServices(simulator) });
  if (keys) sandbox.configure("models.json", modelsFile(simulator));
  for (const [file, content] of Object.entries(settings)) sandbox.configure(file, content);
  for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
  if (Object.keys(files).length > 0) {
    sandbox.git("init", "--initial-branch=main");
    sandbox.git("add", ".");
    sandbox.git("commit", "-m", "Start");
  }
  if (options.sharedClock) {
    const file = join(home, "clock");
    env.SANDBOX_CLOCK_FILE = file;
    writeFileSync(file, "0");
    simulator.clock.onAdvance((skippedMs) => {
      writeFileSync(`${file}.next`, String(skippedMs));
      renameSync(`${file}.next`, file);
    });
  }
  return sandbox;
}
