// The baseline for failover: a plain virtual model, which changes member when Pi retries.
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

export default function retryingRouter(pi: ExtensionAPI): void {
  pi.registerVirtualModel({
    provider: "router",
    id: "auto",
    name: "Retrying router",
    route({ reason }, ctx) {
      const model = ctx.modelRegistry.find("sim-plain", reason === "retry" ? "b" : "a");
      if (!model) throw new Error("The simulator's models are missing.");
      return { model, thinkingLevel: "off" };
    },
  });
}
