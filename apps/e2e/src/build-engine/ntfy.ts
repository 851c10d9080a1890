// A real ntfy server on loopback that denies everything but what a build needs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../until.ts";

export interface Pushed {
  title: string;
  message: string;
  tags: string[];
  /** Unset for the default, 3. */
  priority?: number;
  actions?: { label: string; url: string; body: string }[];
}

export interface Ntfy extends AsyncDisposable {
  url: string;
  /** Reads and writes "build…" and "reply…" topics. Anyone may write to the latter. */
  token: string;
  pushes(topic: string): Promise<Pushed[]>;
}

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function startNtfy(): Promise<Ntfy> {
  const home = mkdtempSync(join(tmpdir(), "ntfy-"));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    NTFY_AUTH_FILE: join(home, "auth.db"),
    NTFY_AUTH_DEFAULT_ACCESS: "deny-all",
    NTFY_VISITOR_REQUEST_LIMIT_EXEMPT_HOSTS: "127.0.0.1",
    NTFY_PASSWORD: "password",
  };
  const server = spawn("ntfy", ["serve", "--listen-http", address], { env, stdio: "ignore" });
  const exited = once(server, "exit");
  await until(() =>
    fetch(`${url}/v1/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  const admin = (...args: string[]): string =>
    execFileSync("sh", ["-c", 'ntfy "$@" 2>&1', "sh", ...args], { env, encoding: "utf8" });
  admin("user", "add", "dev");
  admin("access", "dev", "build*", "rw");
  admin("access", "dev", "reply*", "rw");
  admin("access", "everyone", "reply*", "write");
  const token = /tk_\w+/.exec(admin("token", "add", "dev"))?.[0] ?? "";
  return {
    url,
    token,
    async pushes(topic) {
      const response = await fetch(`${url}/${topic}/json?poll=1`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return (await response.text())
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
    async [Symbol.asyncDispose]() {
      server.kill("SIGKILL");
      await exited;
      rmSync(home, { recursive: true });
    },
  };
}
