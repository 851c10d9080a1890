// Speaks to the user in whichever mode Pi is running.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { writeToStdout } from "./pi/process.ts";
import { plainText } from "./text.ts";

type Audience = Pick<ExtensionContext, "mode" | "hasUI" | "ui">;

/** A result. In print mode it goes to stdout; in JSON mode stdout is Pi's, so to stderr. */
export function say(ctx: Audience, text: string): void {
  const plain = plainText(text);
  if (ctx.hasUI) ctx.ui.notify(plain, "info");
  else if (ctx.mode === "print") writeToStdout(`${plain}\n`);
  else console.error(plain);
}

/** Something to know or put right. With no UI it goes to stderr. */
export function warn(ctx: Audience, text: string, level: "warning" | "error" = "warning"): void {
  if (ctx.hasUI) ctx.ui.notify(plainText(text), level);
  else console.error(plainText(text));
}
