// A Pi extension for the demo alone: it says that the models are scripted, and types each request.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";

export default function guide(pi: ExtensionAPI): void {
  const requests: string[] = JSON.parse(process.env.DEMO_REQUESTS ?? "[]");

  function offerNext(ctx: ExtensionContext): void {
    const request = requests.shift();
    if (request === undefined) return;
    ctx.ui.setEditorText(request);
  }

  pi.on("session_start", (_event, ctx) => {
    const banner = "Demo: the models are scripted. Enter sends the request; Ctrl+D leaves.";
    ctx.ui.setWidget("demo", [ctx.ui.theme.fg("warning", banner)], { placement: "belowEditor" });
    offerNext(ctx);
  });
  pi.on("agent_settled", (_event, ctx) => offerNext(ctx));
}
