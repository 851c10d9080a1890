import { messageOf, UserError } from "@pi-thrift/core/errors";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { say } from "@pi-thrift/extension-kit/output";
import { editSettings } from "@pi-thrift/extension-kit/settings";
import { CatalogSettings, SETTINGS_FILE } from "../settings.ts";
import type { Invocation } from "./index.ts";

type Footer = CatalogSettings["footer"];

const CHANGES = new Map<string, Partial<Footer>>([
  ["counts on", { counts: true }],
  ["counts off", { counts: false }],
  ["compact", { style: "compact" }],
  ["default", { style: "default" }],
]);

function describe({ counts, style }: Footer): string {
  return `Footer: ${style}, counts ${counts ? "on" : "off"}.`;
}

async function apply({ catalog, session }: Invocation, change: Partial<Footer>): Promise<void> {
  const footer = Object.assign(catalog.settings.footer, change);
  await session.showFooter();
  const edits = Object.entries(change).map(([key, value]) => ({ path: ["footer", key], value }));
  try {
    await editSettings(userSettingsPath(SETTINGS_FILE), CatalogSettings, () => edits);
  } catch (cause) {
    const kept = `${describe(footer)} That holds for now, but was not saved.`;
    throw new UserError(`${kept} ${messageOf(cause)}`, { cause });
  }
}

async function openMenu(invocation: Invocation): Promise<void> {
  const { footer } = invocation.catalog.settings;
  for (;;) {
    const { counts, style } = footer;
    const other = style === "compact" ? "default" : "compact";
    const items = new Map<string, Partial<Footer>>([
      [`Free model counts: ${counts ? "on" : "off"}`, { counts: !counts }],
      [`Style: ${style}`, { style: other }],
    ]);
    const picked = await invocation.ctx.ui.select("Footer", [...items.keys(), "Done"]);
    const change = items.get(picked ?? "Done");
    if (!change) return;
    await apply(invocation, change);
  }
}

export async function run(invocation: Invocation): Promise<void> {
  const { args, ctx, catalog } = invocation;
  const change = CHANGES.get(args.replace(/\s+/g, " "));
  if (change) await apply(invocation, change);
  else if (args)
    throw new UserError(`/free-footer takes one of: ${[...CHANGES.keys()].join(", ")}.`);
  else if (ctx.hasUI) await openMenu(invocation);
  say(ctx, describe(catalog.settings.footer));
}
