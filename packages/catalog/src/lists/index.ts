// The reader of each list format, which loads only for a refresh.
import { load } from "@pi-thrift/extension-kit";
import type { CatalogService } from "../services.ts";
import type { ListReader } from "./fields.ts";

const FORMATS = {
  kilo: async () => (await import("./kilo.ts")).kiloReader,
  ovh: async () => (await import("./ovh.ts")).ovhReader,
};

export async function readerFor(service: CatalogService): Promise<ListReader> {
  return (await load(FORMATS[service.catalog.listFormat]))(service);
}
