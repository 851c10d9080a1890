// A provider whose key takes longer to find each time. Pi starts without the result of a check that
// a later one has replaced, and this keeps the later one running past the first prompt.
import { setTimeout as sleep } from "node:timers/promises";
import { createProvider } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

const STEP_MS = 150;

function unused(): never {
  throw new Error("This provider has no models.");
}

export default function slowLogin(pi: ExtensionAPI): void {
  let checks = 0;
  const resolve = (): Promise<undefined> => sleep(STEP_MS * checks++, undefined);
  pi.registerProvider(
    createProvider({
      id: "slow-login",
      auth: { apiKey: { name: "Key", resolve } },
      models: [],
      api: { stream: unused, streamSimple: unused },
    }),
  );
}
