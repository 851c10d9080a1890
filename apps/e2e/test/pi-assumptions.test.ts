// What pi-thrift relies on in a running Pi. The rest is beside packages/extension-kit/src/pi.
import { isVirtual } from "@pi-thrift/extension-kit/pi/models";
import { describe, expect, it } from "vitest";
import { extensionWith } from "../src/catalog/support.ts";
import { A, ON_POOL, pooled } from "../src/free-pool/pooled.ts";

describe("Pi", () => {
  it("marks a virtual model by its API", async () => {
    await using box = await pooled({});
    const { models } = await (await box.rpc(...ON_POOL)).send({ type: "get_available_models" });
    expect(models.filter(isVirtual).map(({ provider }) => provider)).toEqual(["free-pool"]);
  });

  it("sends an extension's stdout to stderr in print mode, unless it goes round", async () => {
    await using box = await pooled({});
    const noisy = extensionWith(box, 'pi.on("session_start", () => console.log("Noise"))');
    const { stdout, stderr } = await box.run(...noisy, "--model", A, "-p", "/free-pool --help");
    expect([stdout, stderr]).toEqual([expect.stringMatching(/^Set up a pool/), "Noise\n"]);
  });
});
