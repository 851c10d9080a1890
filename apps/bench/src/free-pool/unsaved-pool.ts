// The pool with its ledger in memory, to tell the cost of routing from the cost of saving.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { ledgerInMemory } from "@pi-thrift/e2e/free-pool/memory-ledger";
import { createHost, type Host } from "@pi-thrift/free-pool/host";
import { createRuntime, type Runtime } from "@pi-thrift/free-pool/runtime";

export default async function unsavedPool(pi: ExtensionAPI): Promise<void> {
  const host: Host = createHost(pi, (...call) => runtime.stream(...call));
  const runtime: Runtime = createRuntime(host, ledgerInMemory(Date.now));
  await host.reload();
}
