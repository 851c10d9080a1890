// Serves the real lists in DATA_FOLDER to the real Pi, and tries to send a request to every row that
// has a price. What counts as priced is read here from the raw rows, not by the catalog's readers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { keyedBox } from "@pi-thrift/e2e/catalog/keyed";
import { extensionWith, freeModelsIn } from "@pi-thrift/e2e/catalog/support";

type Row = Record<string, unknown>;

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: priced-rows.ts DATA_FOLDER");
  process.exit(2);
}

const read = (file: string): Record<string, Row[]> =>
  JSON.parse(readFileSync(join(folder, file), "utf8"));
const november = read("lists/november-excerpts.json");
const idOf = (row: Row): string => String(row.id ?? row.name).replace(/^models\//, "");
const hasPrice = ({ pricing, id }: Row): boolean =>
  /lyria/.test(String(id)) ||
  ["prompt", "completion"].some((key) => Number(Object(pricing)[key]) !== 0);

/** Each service's rows, where they are served, and which of them cost money. */
const LISTS: [id: string, path: string, rows: Row[], priced: (row: Row) => boolean][] = [
  ["kilo", "/models", read("kilo-models.json").data ?? [], hasPrice],
  [
    "openrouter",
    "/models",
    [read("lists/openrouter-models.json").data ?? [], november.openrouter ?? []].flat(),
    hasPrice,
  ],
  [
    "google",
    "/models",
    [read("lists/gemini-models.json").models ?? [], november.gemini ?? []].flat(),
    (row) => !november.gemini?.some((it) => it.name === row.name && Object(it.rate_limits).rpd > 0),
  ],
  [
    "ollama",
    "/api/tags",
    (read("lists/ollama-models.json").data ?? []).map(({ id }) => ({ name: id })),
    (row) => idOf(row).endsWith(":cloud"),
  ],
  ["requesty", "/models", november.requesty ?? [], (row) => row.input_price !== 0],
  ["nvidia", "/models", november.nvidia ?? [], () => false],
  ["groq", "/models", november.groq ?? [], () => false],
];

await using box = await keyedBox({ servers: ["ollama"] });
for (const [id, path, data] of LISTS) {
  box.simulator.routes.set(`/${id}${path}`, () => ({ status: 200, body: { data } }));
}
// As another extension could: a free model of the same provider, with the id changed.
const sender = extensionWith(
  box,
  `pi.registerCommand("send", { handler: async (args, ctx) => {
    for (const [provider, id] of JSON.parse(args)) {
      const model = ctx.modelRegistry.getAvailable().find((each) => each.provider === provider);
      const messages = [{ role: "user", content: "Hello", timestamp: 0 }];
      await ctx.modelRegistry.streamSimple({ ...model, id }, { messages }).result();
    }
  } });`,
);
const pi = await box.rpc(...sender);
await pi.command("/free-refresh");
const offered = await freeModelsIn(pi);

async function requestsFor(provider: string, ids: string[]): Promise<number> {
  const before = box.simulator.calls.length;
  await pi.command(`/send ${JSON.stringify(ids.map((id) => [provider, id]))}`);
  return box.simulator.calls.length - before;
}

for (const [id, , rows, isPriced] of LISTS) {
  const provider = `free-${id}`;
  const priced = rows.filter(isPriced).map(idOf);
  const free = offered.flatMap((name) => name.split(`${provider}/`).slice(1));
  const reached =
    (await requestsFor(provider, priced)) + priced.filter((it) => free.includes(it)).length;
  // The same way of sending must reach a free model, or it shows nothing.
  const control = await requestsFor(provider, free.slice(0, 1));
  console.log(
    `${id}: ${free.length} offered, ${reached} of ${priced.length} priced rows reached, ${control} of 1 free`,
  );
  if (reached > 0 || control !== 1) process.exitCode = 1;
}
