import { isPiAtLeast } from "./process.ts";

/** Some adapters throw on a `fetch` option: Bedrock's always, and Google's in an older Pi. */
export function takesFetch({ api }: { api: string }): boolean {
  if (/^google-(generative-ai|vertex)$/.test(api)) return isPiAtLeast("1.11");
  return !api.startsWith("bedrock-");
}
