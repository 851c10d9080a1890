import { rmSync } from "node:fs";
import { join } from "node:path";
import { catalogKeys } from "@pi-thrift/e2e";
import { configureCatalog, kiloModel, listReads } from "@pi-thrift/e2e/catalog/support";
import { describe, expect, it } from "vitest";
import { createSite } from "./site.ts";

const servicesIn = (site) => JSON.parse(site.published().snapshot).services;
const serve = (site, path, answer) => site.simulator.routes.set(path, () => answer);

const LISTS = ["kilo", "ovh", "openrouter", "nvidia", "requesty"].map((id) => `/${id}/models`);

describe("the publisher", () => {
  it("reads the lists that need no key, sends no prompt, and writes a snapshot that Pi takes", async () => {
    await using site = await createSite();
    Object.assign(site.env, catalogKeys(site.simulator));
    expect(await site.publish()).toMatchObject({ exitCode: 0, stderr: "" });
    const asked = site.simulator.requests.map(({ path, headers }) => headers.authorization ?? path);
    expect(asked.sort()).toEqual([...LISTS, "/ovh/catalog"].sort());
    expect(site.published().snapshot).not.toMatch(/intelligence|scores/);

    serve(site, "/latest.json", { status: 200, body: site.published().snapshot });
    configureCatalog(site, { snapshotUrl: `${site.simulator.url}/latest.json` });
    expect((await site.run("--list-models")).stdout).toMatch(/acme\/coder:free[\s\S]*gpt-oss-120b/);
    // Z.ai's list needs its key, and OpenRouter's has the scores.
    expect(listReads(site).slice(6).sort()).toEqual([
      "/latest.json",
      "/openrouter/key",
      "/openrouter/models",
      "/zai/models",
    ]);
  });

  it("keeps a source that is down, marked stale", async () => {
    await using site = await createSite();
    await site.publish();
    const before = servicesIn(site)["free-ovh"];
    serve(site, "/ovh/catalog", { status: 503 });

    expect((await site.publish()).exitCode).toBe(0);

    const after = servicesIn(site)["free-ovh"];
    expect(after.models).toEqual(before.models);
    expect(after.sources.catalog).toMatchObject({
      ...before.sources.catalog,
      failure: { why: "HTTP 503" },
    });
    expect(site.published().page).toContain("stale (HTTP 503)");
  });

  it.each([
    ["is not JSON", "<html>", "Kilo's list is invalid"],
    ["is empty", { data: [] }, "it lists no models"],
    ["suddenly has nothing free", { data: [{ id: "a", isFree: false }] }, "now has none"],
  ])("publishes nothing when a list %s", async (_what, body, why) => {
    await using site = await createSite();
    await site.publish();
    const before = site.published();
    serve(site, "/kilo/models", { status: 200, body });

    const { exitCode, stderr } = await site.publish();

    expect(stderr).toMatch(new RegExp(`${why}.*\nNothing was published`));
    expect(exitCode).toBe(1);
    expect(site.published()).toEqual(before);
  });

  it("accepts the end of a free tier when told to, and carries on from there", async () => {
    await using site = await createSite();
    await site.publish();
    site.simulator.services.ovh.minute.limit = 0;
    expect((await site.publish("--allow-empty")).stdout).toContain("OVHcloud: 0 free chat models");
    expect((await site.publish()).exitCode).toBe(0);
  });

  it("publishes nothing when every source is down on the first run", async () => {
    await using site = await createSite();
    for (const path of LISTS) serve(site, path, { status: 500 });
    expect(await site.publish()).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("HTTP 500"),
    });
    expect(site.published()).toEqual({});
  });

  it("carries its history on from a published snapshot, and stops if that cannot be read", async () => {
    await using site = await createSite();
    const previous = ["--previous", `${site.simulator.url}/latest.json`];
    expect((await site.publish(...previous)).exitCode).toBe(0);
    const body = site.published().snapshot;
    rmSync(join(site.project, "site"), { recursive: true });
    kiloModel(site).row = { isFree: false };

    for (const answer of [{ status: 502 }, { status: 200, body: body.replace("true", "false") }]) {
      serve(site, "/latest.json", answer);
      expect((await site.publish(...previous)).stderr).toContain(
        "previous snapshot cannot be used",
      );
    }
    serve(site, "/latest.json", { status: 200, body });
    await site.publish(...previous);
    expect(servicesIn(site)["free-kilo"].history).toMatchObject([{ from: "free", to: "paid" }]);
  });
});
