// The reader of each list format, which loads only for a refresh.
import { load } from "@pi-thrift/extension-kit";
import type { CatalogService } from "../services.ts";
import type { ListReader } from "./fields.ts";

type MakeReader = (service: CatalogService) => ListReader | Promise<ListReader>;

const FORMATS: Record<CatalogService["catalog"]["listFormat"], () => Promise<MakeReader>> = {
  kilo: async () => (await import("./kilo.ts")).kiloReader,
  ovh: async () => (await import("./ovh.ts")).ovhReader,
  openrouter: async () => (await import("./openrouter.ts")).openrouterReader,
  requesty: async () => (await import("./requesty.ts")).requestyReader,
  nvidia: async () => (await import("./bare-lists.ts")).nvidiaReader,
  zai: async () => (await import("./bare-lists.ts")).zaiReader,
  google: async () => (await import("./free-plans.ts")).googleReader,
  groq: async () => (await import("./free-plans.ts")).groqReader,
  "llama.cpp": async () => (await import("./servers.ts")).llamaCppReader,
  ollama: async () => (await import("./servers.ts")).ollamaReader,
  lmstudio: async () => (await import("./servers.ts")).lmStudioReader,
};

export async function readerFor(service: CatalogService): Promise<ListReader> {
  return (await load(FORMATS[service.catalog.listFormat]))(service);
}
