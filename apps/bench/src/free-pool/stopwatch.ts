// An extension that times whole requests inside Pi: to a member, and through the pool to that member.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { addedMs, PROMPT } from "./paired.ts";

export default function stopwatch(pi: ExtensionAPI): void {
  pi.registerCommand("stopwatch", {
    async handler(_args, { modelRegistry, ui }) {
      const ask = (provider: string, id: string) => async (): Promise<void> => {
        const model = modelRegistry.find(provider, id);
        const messages = [{ role: "user" as const, content: PROMPT, timestamp: 0 }];
        const reply = model && (await modelRegistry.streamSimple(model, { messages }).result());
        if (reply?.stopReason !== "stop") throw new Error(`${provider}: ${reply?.errorMessage}`);
      };
      ui.notify(String(await addedMs(ask("sim-plain", "a"), ask("free-pool", "auto"))));
    },
  });
}
