// What every screen works with, and how a page of text reaches the user in each mode.
import type { ExtensionContext, ThemeColor } from "@mariozechner/pi-coding-agent";
import { plainText } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import type { Consent } from "../consent/rules.ts";
import type { Runtime } from "../runtime/runtime.ts";

export interface ScreenDeps {
  runtime: Runtime;
  ctx: ExtensionContext;
  consent: Consent;
  /** The pool's name. */
  name: string;
}

export type PageLine = string | { text: string; color: ThemeColor };

export const heading = (text: string): PageLine => ({ text, color: "accent" });
export const warning = (text: string): PageLine => ({ text, color: "warning" });
export const muted = (text: string): PageLine => ({ text, color: "muted" });

function textOf(lines: PageLine[]): string {
  return plainText(lines.map((line) => (typeof line === "string" ? line : line.text)).join("\n"));
}

function page(
  ctx: ExtensionContext,
  title: string,
  lines: PageLine[],
  enter?: string,
): Promise<boolean> {
  return showPage(ctx, {
    title,
    enter,
    lines: (_width, theme) =>
      lines.map((line) =>
        typeof line === "string"
          ? plainText(line)
          : // The pager keeps the indent of a wrapped line only if no colour comes before it.
            plainText(line.text).replace(/\S.*/, (words) => theme.fg(line.color, words)),
      ),
  });
}

export async function show(ctx: ExtensionContext, title: string, lines: PageLine[]): Promise<void> {
  if (ctx.mode === "tui") await page(ctx, title, lines);
  else say(ctx, textOf([title, ...lines]));
}

export function confirmPage(
  ctx: ExtensionContext,
  title: string,
  lines: PageLine[],
): Promise<boolean> {
  return ctx.mode === "tui"
    ? page(ctx, title, lines, "save")
    : ctx.ui.confirm(title, textOf(lines));
}
