// The pool with its ledger in memory, to tell the cost of routing from the cost of saving.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { ledgerInMemory } from "@pi-thrift/e2e/free-pool/memory-ledger";
import { createExtension, type PoolExtension } from "@pi-thrift/free-pool/extension";
import { createRuntime, type Runtime } from "@pi-thrift/free-pool/runtime/runtime";

export default async function unsavedPool(pi: ExtensionAPI): Promise<void> {
  const extension: PoolExtension = createExtension(pi, (...call) => runtime.stream(...call));
  const runtime: Runtime = createRuntime(extension, ledgerInMemory(Date.now));
  await extension.reload();
}
