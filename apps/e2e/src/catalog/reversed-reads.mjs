// Loaded into Pi. Each registered provider makes Pi read models.json and check its providers again.
// This finishes those reads last first, as a busy disk sometimes does.
import { promises as files, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { setImmediate as pause } from "node:timers/promises";

const { readFile } = files;
const waiting = [];

async function release() {
  for (const resume of waiting.splice(0).reverse()) {
    resume();
    await pause();
  }
}

files.readFile = async (path, options) => {
  if (!String(path).endsWith("/models.json")) return readFile(path, options);
  await new Promise((resume) => {
    if (waiting.push(resume) === 1) setTimeout(release, 20);
  });
  return readFileSync(path, options);
};
syncBuiltinESMExports();
