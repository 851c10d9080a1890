import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { keyedProviders, keyReader, saveKey } from "./keys.ts";

function agentDir(files) {
  const folder = mkdtempSync(join(tmpdir(), "keys-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  vi.stubEnv("PI_CODING_AGENT_DIR", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return folder;
}

it("finds the keys in Pi's files as people save them, and resolves them as Pi does", async () => {
  agentDir({
    "auth.json": `\uFEFF${JSON.stringify({ groq: { type: "api_key", key: "$ELSEWHERE" } })}`,
    "models.json": `// mine\n{"providers":{"mine":{"baseUrl":"http://127.0.0.1:9","api":"openai-completions","apiKey":"written","models":[{"id":"a"},]}}}`,
  });
  vi.stubEnv("ELSEWHERE", "resolved");
  expect(await keyedProviders()).toEqual([
    { id: "groq", baseUrls: [] },
    { id: "mine", baseUrls: ["http://127.0.0.1:9"] },
  ]);
  expect(await (await keyReader("groq"))()).toBe("resolved");
  expect(await (await keyReader("mine"))()).toBe("written");
});

it("saves a key as text, beside the others, for a provider that Pi does not have", async () => {
  const folder = agentDir({});
  await saveKey("groq", "first");
  const read = await keyReader("free-acme");
  await saveKey("free-acme", "!echo $HOME");
  expect(await read()).toBe("!echo $HOME");
  const path = join(folder, "auth.json");
  expect(Object.keys(JSON.parse(readFileSync(path, "utf8")))).toEqual(["groq", "free-acme"]);
  expect(statSync(path).mode & 0o077).toBe(0);
});
