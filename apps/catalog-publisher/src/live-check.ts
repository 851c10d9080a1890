// `npm run live-check`: tries the real services, and names each mismatch with what we assume.
import { parseArgs } from "node:util";
import { UserError } from "@pi-thrift/core";
import { runProgram, servicesFrom } from "./cli.ts";
import { probe } from "./probe.ts";

const USAGE = `Usage: live-check [--settings FILE]
Reads each free service's lists and sends it one fixed, tiny prompt, with no key.
  --settings FILE  Other addresses, written as in free-catalog.json`;

await runProgram(async () => {
  const options = { settings: { type: "string" }, help: { type: "boolean" } } as const;
  const { values } = parseArgs({ options });
  if (values.help) return console.log(USAGE);
  let mismatches = 0;
  for (const service of await servicesFrom(values.settings)) {
    console.log(service.name);
    for (const { ok, text } of await probe(service)) {
      console.log(`  ${ok ? "ok      " : "MISMATCH"} ${text}`);
      if (!ok) mismatches++;
    }
  }
  if (mismatches > 0) throw new UserError(`Mismatches with what pi-thrift assumes: ${mismatches}.`);
  console.log("The services behave as pi-thrift assumes.");
});
