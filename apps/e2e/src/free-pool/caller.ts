// An extension that uses a pool as the other extensions do: by direct calls and by its contract.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import {
  find,
  markPoolRequests,
  modelRef,
  POOL_PROVIDER,
  type PoolRequest,
  type PoolStreamOptions,
  poolErrorOf,
} from "@pi-thrift/core";

export default function caller(pi: ExtensionAPI): void {
  let unattended: PoolRequest["unattended"];
  markPoolRequests(pi, () => ({ unattended }));
  pi.registerCommand("call", {
    /** Takes a model's name, and perhaps the request's `unattended` as JSON. */
    async handler(args, { modelRegistry, ui }) {
      const [name = "", away] = args.split(" ");
      const { provider, id } = modelRef(name);
      const model = modelRegistry.find(provider, id);
      if (!model) throw new Error(`There is no ${name}.`);
      const messages = [{ role: "user" as const, content: "Hello", timestamp: 0 }];
      const options: PoolStreamOptions = away
        ? { poolRequest: { unattended: JSON.parse(away) } }
        : {};
      const reply = await modelRegistry.streamSimple(model, { messages }, options).result();
      ui.notify(JSON.stringify({ model: reply.model, ...poolErrorOf(reply) }));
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
    async handler(stallMs) {
      unattended = { stallMs: Number(stallMs) };
    },
  });
}
