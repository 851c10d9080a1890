import * as v from "valibot";

export const SETTINGS_FILE = "free-catalog.json";

const SECONDS = "expected a whole number from 0 to 300";

function address(description: string, pattern: RegExp, expected: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.url(expected),
    v.regex(pattern, expected),
    v.description(description),
  );
}

// A name and password in an address would be a credential, and paths are appended to a base.
const base = (description: string): v.GenericSchema<string> =>
  address(
    description,
    /^https?:\/\/[^/@?#\s]+(\/[^?#\s]*)?$/,
    "expected an http or https address with no user name, query or fragment",
  );
const document = (description: string): v.GenericSchema<string> =>
  address(
    description,
    /^https?:\/\/[^/@?#\s]+([/?]\S*)?$/,
    "expected an http or https address with no user name",
  );

const Kilo = v.strictObject({
  baseUrl: v.optional(
    base("Where Kilo's list is read and its requests go."),
    "https://api.kilo.ai/api/gateway",
  ),
});

const Ovh = v.strictObject({
  baseUrl: v.optional(
    base("Where OVHcloud's list is read and its requests go."),
    "https://oai.endpoints.kepler.ai.cloud.ovh.net/v1",
  ),
  catalogUrl: v.optional(
    document("OVHcloud's catalog, which documents the anonymous lanes."),
    "https://catalog.endpoints.ai.ovh.net/rest/v1/models_v2",
  ),
});

const Services = v.strictObject({
  kilo: v.optional(
    v.pipe(v.union([v.literal(false), Kilo]), v.description("False leaves Kilo out.")),
    {},
  ),
  ovh: v.optional(
    v.pipe(v.union([v.literal(false), Ovh]), v.description("False leaves OVHcloud out.")),
    {},
  ),
});

const Footer = v.strictObject({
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

export const CatalogSettings = v.strictObject({
  snapshotUrl: v.optional(
    document("A published latest.json to read in place of the services' own lists."),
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
  footer: v.optional(v.pipe(Footer, v.description("What /free-footer saves.")), {}),
});
export type CatalogSettings = v.InferOutput<typeof CatalogSettings>;
