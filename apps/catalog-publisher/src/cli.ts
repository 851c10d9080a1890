// What the publisher and the live check share: their settings, and how they end.
import { existsSync } from "node:fs";
import { type CatalogService, servicesIn } from "@pi-thrift/catalog/services";
import { CatalogSettings } from "@pi-thrift/catalog/settings";
import { messageOf, UserError } from "@pi-thrift/core";
import { plainText } from "@pi-thrift/extension-kit";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import * as v from "valibot";

/** `path` is a file like free-catalog.json. Without one, the services have their real addresses. */
export async function servicesFrom(path: string | undefined): Promise<CatalogService[]> {
  if (path === undefined) return servicesIn(v.parse(CatalogSettings, {}));
  // A mistyped name must not mean the defaults.
  if (!existsSync(path)) throw new UserError(`${path} does not exist.`);
  const settings = await readSettings(path, CatalogSettings);
  if (!settings.ok) throw new UserError(settings.message);
  const services = servicesIn(settings.value);
  if (services.length === 0) throw new UserError(`${path} leaves every service out.`);
  return services;
}

/** Runs from the folder that npm was called in. What `main` throws is printed, with exit code 1. */
export async function runProgram(main: () => Promise<void>): Promise<void> {
  try {
    if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
    await main();
  } catch (error) {
    console.error(plainText(messageOf(error)));
    process.exitCode = 1;
  }
}
