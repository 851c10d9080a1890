import type { ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { say } from "@pi-thrift/extension-kit/output";
import { editSettings } from "@pi-thrift/extension-kit/settings";
import type { Footer } from "../screens/footer.ts";
import { CatalogSettings, type FooterSettings, SETTINGS_FILE } from "../settings.ts";
import type { RunCommand } from "./types.ts";

const CHANGES = new Map<string, Partial<FooterSettings>>([
  ["counts on", { counts: true }],
  ["counts off", { counts: false }],
  ["compact", { style: "compact" }],
  ["default", { style: "default" }],
]);

function describe({ counts, style }: FooterSettings): string {
  return `Footer: ${style}, counts ${counts ? "on" : "off"}.`;
}

async function apply(footer: Footer, change: Partial<FooterSettings>): Promise<void> {
  await footer.change(change);
  const edits = Object.entries(change).map(([key, value]) => ({ path: ["footer", key], value }));
  try {
    await editSettings(userSettingsPath(SETTINGS_FILE), CatalogSettings, () => edits);
  } catch (cause) {
    const kept = `${describe(footer.settings)} That holds for now, but was not saved.`;
    throw new UserError(`${kept} ${messageOf(cause)}`, { cause });
  }
}

async function openMenu(ui: ExtensionUIContext, footer: Footer): Promise<void> {
  for (;;) {
    const { counts, style } = footer.settings;
    const other = style === "compact" ? "default" : "compact";
    const items = new Map<string, Partial<FooterSettings>>([
      [`Free model counts: ${counts ? "on" : "off"}`, { counts: !counts }],
      [`Style: ${style}`, { style: other }],
    ]);
    const picked = await ui.select("Footer", [...items.keys(), "Done"]);
    const change = items.get(picked ?? "Done");
    if (!change) return;
    await apply(footer, change);
  }
}

export const run: RunCommand = async (args, ctx, { footer }) => {
  const change = CHANGES.get(args.replace(/\s+/g, " "));
  if (change) await apply(footer, change);
  else if (args)
    throw new UserError(`/free-footer takes one of: ${[...CHANGES.keys()].join(", ")}.`);
  else if (ctx.hasUI) await openMenu(ctx.ui, footer);
  say(ctx, describe(footer.settings));
};
