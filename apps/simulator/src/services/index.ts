import { gemini } from "./gemini.ts";
import { groq } from "./groq.ts";
import { kilo } from "./kilo.ts";
import { nim } from "./nim.ts";
import { ovh } from "./ovh.ts";
import { plain } from "./plain.ts";

const SERVICES = { kilo, ovh, groq, gemini, nim, plain };

export type ServiceName = keyof typeof SERVICES;
export type Services = { [Name in ServiceName]: ReturnType<(typeof SERVICES)[Name]> };

/** Every service, with nothing used yet. */
export function createServices(): Services {
  const entries = Object.entries(SERVICES).map(([name, create]) => [name, create()]);
  return Object.fromEntries(entries);
}
