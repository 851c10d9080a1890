// `npm run demo`: the whole story in the real Pi, offline, in scratch folders that are then removed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Sandbox } from "@pi-thrift/e2e";
import { BUILD_REQUEST, createStory, FIX_PROMPT } from "@pi-thrift/e2e/story/story";

const WATCHING_PAUSE_MS = 60;

async function showScreen(box: Sandbox): Promise<number> {
  const [program, ...args] = box.commandLine(["-e", join(import.meta.dirname, "guide.ts")]);
  const { TERM, COLORTERM } = process.env;
  const DEMO_REQUESTS = JSON.stringify([FIX_PROMPT, `/build ${BUILD_REQUEST}`]);
  const env = { ...box.env, TERM, COLORTERM, DEMO_REQUESTS };
  const [exitCode] = await once(
    spawn(program, args, { cwd: box.project, env, stdio: "inherit" }),
    "exit",
  );
  return exitCode ?? 1;
}

async function printStory(box: Sandbox): Promise<number> {
  for (const prompt of [FIX_PROMPT, `/build --yes --gate "node test.js" ${BUILD_REQUEST}`]) {
    const first = box.simulator.calls.length;
    console.log(`\n$ pi --model free-pool/auto -p '${prompt}'\n`);
    const { stdout, stderr, exitCode } = await box.run("--model", "free-pool/auto", "-p", prompt);
    console.log(`${stderr}${stdout}\nWhat the services saw:`);
    for (const { status, service, model, inputTokens, reply } of box.simulator.calls.slice(first)) {
      const asText = /<\|?tool_call/.test(reply?.text ?? "") ? ", a call written as text" : "";
      console.log(
        `  ${status}  ${`${service} ${model}`.padEnd(22)} ${inputTokens} tokens${asText}`,
      );
    }
    if (exitCode !== 0) return exitCode ?? 1;
  }
  console.log(
    `\n$ git log --oneline --branches\n${box.git("log", "--oneline", "--branches", "--decorate")}`,
  );
  return 0;
}

console.log(
  "This is the real Pi, offline. The models are scripted by a simulator on this machine.",
);
const watching = process.stdin.isTTY && process.stdout.isTTY;
await using box = await createStory(watching ? WATCHING_PAUSE_MS : undefined);
process.exitCode = await (watching ? showScreen(box) : printStory(box));
