// `npm run live-check`: tries the real services, and names each mismatch with what we assume.
import { parseArgs } from "node:util";
import { UserError } from "@pi-thrift/core";
import { runProgram, servicesFrom } from "./cli.ts";
import { probe } from "./probe.ts";

const USAGE = `Usage: live-check [--settings FILE]
Reads each free service's lists and sends it one fixed, tiny prompt, with its own key if it needs one.
A service is skipped if it has no key, might bill it, or is a server that is not running.
  --settings FILE  Other addresses, written as in free-catalog.json`;

await runProgram(async () => {
  const options = { settings: { type: "string" }, help: { type: "boolean" } } as const;
  const { values } = parseArgs({ options });
  if (values.help) return console.log(USAGE);
  let mismatches = 0;
  for (const service of await servicesFrom(values.settings)) {
    console.log(service.name);
    for (const { verdict, text } of await probe(service)) {
      console.log(`  ${verdict.padEnd(8)} ${text}`);
      if (verdict === "MISMATCH") mismatches++;
    }
  }
  if (mismatches > 0) throw new UserError(`Mismatches with what pi-thrift assumes: ${mismatches}.`);
  console.log("The services behave as pi-thrift assumes.");
});
