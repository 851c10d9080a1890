import * as v from "valibot";
import { PROFILES } from "./services.ts";

export const SETTINGS_FILE = "free-catalog.json";

const SECONDS = "expected a whole number from 0 to 300";

function address(pattern: RegExp, without: string): v.GenericSchema<string> {
  const expected = `expected an http or https address with no ${without}`;
  return v.pipe(v.string(), v.url(expected), v.regex(pattern, expected));
}

// A name and password in an address would be a credential, and paths are appended to a base.
const BaseUrl = address(/^https?:\/\/[^/@?#\s]+(\/[^?#\s]*)?$/, "user name, query or fragment");
const DocumentUrl = address(/^https?:\/\/[^/@?#\s]+([/?]\S*)?$/, "user name");

const services = PROFILES.map(({ id, name, baseUrl, catalog }) => {
  const purpose = `Where ${name}'s list is read and its requests go.`;
  const addresses: Record<string, v.GenericSchema<string | undefined, string>> = {
    baseUrl: v.optional(v.pipe(BaseUrl, v.description(purpose)), baseUrl),
  };
  for (const [key, { url, description }] of Object.entries(catalog.documents ?? {})) {
    addresses[`${key}Url`] = v.optional(v.pipe(DocumentUrl, v.description(description)), url);
  }
  const entry = v.union([v.literal(false), v.strictObject(addresses)]);
  return [id, v.optional(v.pipe(entry, v.description(`False leaves ${name} out.`)), {})] as const;
});
const Services = v.strictObject(Object.fromEntries(services));

const FooterSettings = v.strictObject({
  counts: v.optional(
    v.pipe(v.boolean(), v.description("Show how many free chat models each service has.")),
    true,
  ),
  style: v.optional(
    v.pipe(
      v.picklist(["default", "compact"]),
      v.description('"compact" replaces Pi\'s footer with one line.'),
    ),
    "default",
  ),
});
export type FooterSettings = v.InferOutput<typeof FooterSettings>;

export const CatalogSettings = v.strictObject({
  snapshotUrl: v.optional(
    v.pipe(
      DocumentUrl,
      v.description("A published latest.json to read in place of the services' own lists."),
    ),
  ),
  services: v.optional(v.pipe(Services, v.description("The services and their addresses.")), {}),
  responseStartSeconds: v.optional(
    v.pipe(
      v.number(),
      v.integer(SECONDS),
      v.minValue(0, SECONDS),
      v.maxValue(300, SECONDS),
      v.description("Outside a pool: how long a model may go without output. 0 is no limit."),
    ),
  ),
  footer: v.optional(v.pipe(FooterSettings, v.description("What /free-footer saves.")), {}),
});
export type CatalogSettings = v.InferOutput<typeof CatalogSettings>;
