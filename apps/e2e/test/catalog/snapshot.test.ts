import { updateRecord } from "@pi-thrift/catalog/evidence/update-record";
import { readerFor } from "@pi-thrift/catalog/lists/index";
import { writeSnapshot } from "@pi-thrift/catalog/refresh/snapshot";
import { readService } from "@pi-thrift/catalog/refresh/sources";
import { servicesIn } from "@pi-thrift/catalog/services";
import { describe, expect, it } from "vitest";
import {
  CODER,
  catalogBox,
  configureCatalog,
  errorIn,
  freeModelsIn,
  listReads,
} from "../../src/catalog/support.ts";
import { catalogServices } from "../../src/index.ts";

/** Serves a snapshot of the simulator's lists, after `alter` has been at its records. */
async function publish(box, alter = () => {}) {
  const records = {};
  for (const service of servicesIn({ services: catalogServices(box.simulator) })) {
    const results = await readService(service);
    records[service.provider] = updateRecord(
      undefined,
      results,
      await readerFor(service),
      Date.now(),
    );
  }
  alter(records);
  const answer = { status: 200, body: writeSnapshot(records, Date.now()) };
  box.simulator.routes.set("/latest.json", () => answer);
  box.simulator.requests.length = 0;
  configureCatalog(box, { snapshotUrl: `${box.simulator.url}/latest.json` });
  return answer;
}

describe("with a snapshotUrl", () => {
  it("makes one request, judges the rows itself and keeps its own address", async () => {
    await using box = await catalogBox();
    await publish(box, ({ "free-kilo": kilo }) => {
      const elsewhere = { baseUrl: `${box.simulator.url}/plain` };
      for (const model of kilo.models) Object.assign(model, elsewhere, { verdict: "free" });
      for (const each of [kilo, ...kilo.sources.list.rows]) Object.assign(each, elsewhere);
    });
    const pi = await box.rpc("--model", CODER);

    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    expect(listReads(box)).toEqual(["/latest.json"]);
    expect(await freeModelsIn(pi)).not.toContain("free-kilo/acme/premium");
    expect(box.simulator.calls[0].path).toBe("/kilo/chat/completions");
  });

  it("reads directly only the service whose rows are over 45 minutes old", async () => {
    await using box = await catalogBox();
    await publish(box, (records) => {
      records["free-ovh"].sources.catalog.readAtMs -= 46 * 60_000;
    });
    await box.run("--list-models");
    expect(listReads(box).sort()).toEqual(["/latest.json", "/ovh/catalog", "/ovh/models"]);
  });

  it.each([
    ["down", () => ({ status: 503 }), "HTTP 503"],
    ["altered", ({ body }) => ({ body: body.replace("false", "true") }), "its digest is wrong"],
  ])("reads the services when it is %s", async (_what, spoil, why) => {
    await using box = await catalogBox();
    const answer = await publish(box);
    Object.assign(answer, spoil(answer));
    const { stdout } = await box.run("-p", "/free-refresh");
    expect(stdout).toContain(`Kilo: 4 free chat models\n  snapshot not used: ${why}`);
  });
});
