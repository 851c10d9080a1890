// A third party's extension: it queries the waterfall's snapshot, and times the switch.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

/** Appends each observation, as a line of JSON, to ~/observed. Load it before the waterfall. */
export default function observer(pi: ExtensionAPI): void {
  let startedAt = 0;
  function record(observation: object): void {
    appendFileSync(join(process.env.HOME ?? "", "observed"), `${JSON.stringify(observation)}\n`);
  }
  pi.on("session_start", () => {
    startedAt = performance.now();
  });
  pi.on("model_select", ({ model }) => {
    record({ selected: `${model.provider}/${model.id}`, afterMs: performance.now() - startedAt });
  });
  pi.registerCommand("observe", {
    async handler(_args, ctx) {
      const ask = (): object => {
        const query = { kind: "query" };
        pi.events.emit("pi-plugins.model-waterfall.v1", query);
        return query;
      };
      // Whatever a consumer does to its copy must not reach the next.
      Reflect.get(ask(), "snapshot")?.skipped.push({ provider: "meddler", reason: "" });
      const model = `${ctx.model?.provider}/${ctx.model?.id}`;
      record({ ...ask(), model, level: pi.getThinkingLevel() });
    },
  });
}
