import { gemini, google } from "./gemini.ts";
import { groq } from "./groq.ts";
import { kilo } from "./kilo.ts";
import { llamaCpp, lmStudio, ollama } from "./local-servers.ts";
import { nim, nvidia } from "./nim.ts";
import { openrouter } from "./openrouter.ts";
import { ovh } from "./ovh.ts";
import { plain } from "./plain.ts";
import { requesty } from "./requesty.ts";
import { zai } from "./zai.ts";

/** Those that the catalog reads have its names for them. */
const SERVICES = {
  kilo,
  ovh,
  groq,
  gemini,
  nim,
  plain,
  openrouter,
  nvidia,
  google,
  zai,
  requesty,
  "llama.cpp": llamaCpp,
  ollama,
  lmstudio: lmStudio,
};

export type ServiceName = keyof typeof SERVICES;
export type Services = { [Name in ServiceName]: ReturnType<(typeof SERVICES)[Name]> };

/** Every service, with nothing used yet. */
export function createServices(): Services {
  const entries = Object.entries(SERVICES).map(([name, create]) => [name, create()]);
  return Object.fromEntries(entries);
}
