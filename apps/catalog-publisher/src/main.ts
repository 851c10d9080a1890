import { join } from "node:path";
import { parseArgs } from "node:util";
import { describeSources } from "@pi-thrift/catalog/evidence/describe";
import { isPublished, writeSnapshot } from "@pi-thrift/catalog/refresh/snapshot";
import { MAX_RESPONSE_BYTES } from "@pi-thrift/catalog/refresh/sources";
import { messageOf, UserError } from "@pi-thrift/core";
import { plural } from "@pi-thrift/extension-kit";
import { changeFile } from "@pi-thrift/extension-kit/files";
import { runProgram, servicesFrom } from "./cli.ts";
import { type Collected, collect, usableIn } from "./collect.ts";
import { renderPage } from "./page/page.ts";
import { readPrevious } from "./previous.ts";

const USAGE = `Usage: publish-catalog --out FOLDER [options]
  --previous FILE|URL  The last snapshot (default: FOLDER/latest.json)
  --settings FILE      Other addresses, written as in free-catalog.json
  --allow-empty        Accept that a service no longer has free models`;

const OPTIONS = {
  out: { type: "string" },
  previous: { type: "string" },
  settings: { type: "string" },
  "allow-empty": { type: "boolean", default: false },
  help: { type: "boolean" },
} as const;

async function write(folder: string, collected: Collected[]): Promise<void> {
  const now = Date.now();
  const records = collected.map(({ service, record }) => [service.provider, record]);
  const snapshot = writeSnapshot(Object.fromEntries(records), now);
  if (Buffer.byteLength(snapshot) > MAX_RESPONSE_BYTES) {
    throw new UserError("The snapshot is over the size that its readers accept.");
  }
  const page = renderPage(collected, now);
  for (const [file, text] of Object.entries({ "index.html": page, "latest.json": snapshot })) {
    await changeFile(join(folder, file), (save) => save(text, { fsync: true }));
  }
}

await runProgram(async () => {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) return console.log(USAGE);
  if (!values.out) throw new UserError(USAGE);
  try {
    const services = (await servicesFrom(values.settings)).filter(isPublished);
    const previous = await readPrevious(values.previous ?? join(values.out, "latest.json"));
    const collected = await collect(services, { previous, allowEmpty: values["allow-empty"] });
    await write(values.out, collected);
    for (const { service, record } of collected) {
      console.log(`${service.name}: ${plural(usableIn(record).length, "free chat model")}`);
      for (const line of describeSources(record, record.judgedAtMs)) console.log(`  ${line}`);
    }
  } catch (cause) {
    throw new UserError(`${messageOf(cause)}\nNothing was published.`, { cause });
  }
});
