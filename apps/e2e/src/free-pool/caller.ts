// An extension that uses a pool as the other extensions do: by direct calls and by its contract.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { find } from "@pi-thrift/core/contracts";
import { modelRef, POOL_PROVIDER } from "@pi-thrift/core/models";
import { poolEndingOf } from "@pi-thrift/core/pool-ending";

export default function caller(pi: ExtensionAPI): void {
  pi.registerCommand("call", {
    async handler(name, { modelRegistry, ui }) {
      const { provider, id } = modelRef(name);
      const model = modelRegistry.find(provider, id);
      if (!model) throw new Error(`There is no ${name}.`);
      const messages = [{ role: "user" as const, content: "Hello", timestamp: 0 }];
      const reply = await modelRegistry.streamSimple(model, { messages }).result();
      ui.notify(JSON.stringify({ model: reply.model, ending: poolEndingOf(reply) }));
    },
  });
  pi.registerCommand("readiness", {
    async handler(name, { ui }) {
      ui.notify(JSON.stringify(find(pi.events, "capacity")?.readiness(name, Date.now()) ?? null));
    },
  });
  pi.registerCommand("withdraw", {
    handler: async (name) => pi.unregisterVirtualModel(POOL_PROVIDER, name),
  });
  pi.registerCommand("unattended", {
    async handler(silenceMs) {
      find(pi.events, "capacity")?.unattended({ silenceMs: Number(silenceMs) });
    },
  });
}
