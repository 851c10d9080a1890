// An extension that lets a test do, over RPC, what only code inside Pi can.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

const CHANNELS = {
  catalog: ["pi-thrift.freeModels.v1", "found"],
  "free-pool": ["pi-thrift.capacity.v1", "found"],
  "context-shaping": ["pi-thrift.shaping.v1", "found"],
} as const;

export default function probe(pi: ExtensionAPI): void {
  pi.registerCommand("probe-reload", { handler: (_args, ctx) => ctx.reload() });

  pi.registerCommand("probe-providers", {
    // Names an extension once for each listener that answers for it.
    async handler(_args, ctx) {
      const answers: string[] = [];
      for (const [name, [channel, key]] of Object.entries(CHANNELS)) {
        pi.events.emit(channel, Object.defineProperty({}, key, { set: () => answers.push(name) }));
      }
      ctx.ui.notify(JSON.stringify(answers));
    },
  });

  pi.registerCommand("probe-memory", {
    async handler(_args, ctx) {
      setFlagsFromString("--expose-gc");
      runInNewContext("gc")();
      ctx.ui.notify(JSON.stringify(process.memoryUsage()));
    },
  });
}
