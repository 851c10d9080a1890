// The baseline for routing: Portkey's gateway in front of the same simulator.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, type Sandbox } from "@pi-thrift/e2e";
import { x } from "tinyexec";
import { addedMs, PROMPT } from "./paired.ts";

export const GATEWAY = "@portkey-ai/gateway@1.15.2";

/** On demand and outside the lockfile, since only this benchmark needs it. */
async function install(): Promise<string> {
  const folder = join(ROOT, "node_modules/.cache/portkey");
  const entry = join(folder, "node_modules/@portkey-ai/gateway/build/start-server.js");
  if (existsSync(entry)) return entry;
  mkdirSync(folder, { recursive: true });
  const args = [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    GATEWAY,
  ];
  await x("npm", args, { throwOnError: true, nodeOptions: { cwd: folder } });
  return entry;
}

export async function gatewayAddsMs({ simulator, env }: Sandbox): Promise<number> {
  const preloads = [
    join(import.meta.dirname, "loopback-only.mjs"),
    join(ROOT, "apps/e2e/src/preload.mjs"),
  ];
  const execArgv = preloads.flatMap((file) => ["--import", file]);
  const gateway = fork(await install(), ["--headless"], { env, execArgv, stdio: "ignore" });
  try {
    const [{ port }] = await once(gateway, "message", { signal: AbortSignal.timeout(60_000) });
    const upstream = `${simulator.url}/plain`;
    const ask = (base: string) => async (): Promise<void> => {
      const response = await fetch(`${base}/chat/completions`, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          authorization: `Bearer ${simulator.services.plain.key}`,
          "x-portkey-provider": "openai",
          "x-portkey-custom-host": upstream,
        },
        body: JSON.stringify({ model: "a", messages: [{ role: "user", content: PROMPT }] }),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${base} answered ${response.status}: ${text}`);
    };
    return await addedMs(ask(upstream), ask(`http://127.0.0.1:${port}/v1`));
  } finally {
    gateway.kill();
  }
}
