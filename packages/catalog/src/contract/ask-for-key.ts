// Takes a service's key from the user, in the catalog's own dialog, so that it crosses no event bus.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { saveKey } from "@pi-thrift/extension-kit/keys";
import { isKey } from "../access/keys.ts";
import type { CatalogDeps } from "../state/deps.ts";

export async function askForKey(
  { registry, refresh }: CatalogDeps<"registry" | "refresh">,
  serviceId: string,
  ctx: ExtensionContext,
): Promise<boolean> {
  const service = registry.services.find(({ id }) => id === serviceId);
  if (!service?.catalog.key) {
    throw new UserError(`The catalog takes no key for ${plainLine(serviceId, 40)}.`);
  }
  const { name, provider, catalog, keyVariable } = service;
  const typed = await ctx.ui.input(`Paste your ${name} key. A free one: ${catalog.key?.url}`);
  // As it is copied from a .env file or a shell profile, too.
  const key = typed
    ?.trim()
    .replace(new RegExp(`^(export +)?${keyVariable}=|^Bearer +`), "")
    .replace(/^(["'])(.*)\1$/, "$2");
  if (!key) return false;
  if (!isKey(key)) {
    throw new UserError("That has a space or a character that no key has, so it was not saved.");
  }
  // Under Pi's own name for the service, it would also open the paid models, and Pi might pick one.
  await saveKey(provider, key).catch((cause) => {
    throw new UserError(`The key was not saved: ${messageOf(cause)}`, { cause });
  });
  await refresh({ only: service });
  const closure = registry.closure(service);
  if (closure?.state === "stopped") throw new UserError(closure.why);
  return true;
}
