import { startSimulator } from "@pi-thrift/simulator";
import { expect, it, onTestFinished } from "vitest";
import { modelsFile } from "../../src/connections.ts";
import { B, modelsCalled, ON_POOL, pooled } from "../../src/free-pool/pooled.ts";

const MOVED = "moved/a";

/** A pool whose first member, with a key header of its own, answers with a redirect. */
async function redirecting(api, path, status, location) {
  const box = await pooled({ members: [MOVED, B] });
  const { providers } = modelsFile(box.simulator);
  const headers = { "x-custom-key": "custom-key" };
  const baseUrl = `${box.simulator.url}/moved`;
  providers.moved = { ...providers["sim-plain"], api, baseUrl, headers };
  box.configure("models.json", { providers });
  box.simulator.routes.set(`/moved${path}`, () => ({ status, headers: { location }, body: "" }));
  return box;
}

it.each([
  ["openai-completions", "/chat/completions", 307],
  ["openai-completions", "/chat/completions", 302],
  ["openai-responses", "/responses", 308],
  ["anthropic-messages", "/v1/messages", 307],
  ["google-generative-ai", "/models/a:streamGenerateContent", 307],
])("sends nothing to another origin that %s%s redirects to (%i)", async (api, path, status) => {
  const other = await startSimulator();
  onTestFinished(other.close);
  await using box = await redirecting(api, path, status, `${other.url}/plain${path}`);

  const { stderr, exitCode } = await box.run(...ON_POOL, "-p", "Hello");

  expect([other.requests, exitCode, modelsCalled(box)]).toEqual([[], 0, ["b"]]);
  expect(stderr).toContain(
    `${MOVED} failed: redirect to another address, not followed (${status})`,
  );
});

it("follows a redirect within the member's own origin", async () => {
  const path = "/chat/completions";
  await using box = await redirecting("openai-completions", path, 308, `/plain${path}`);
  await box.run(...ON_POOL, "-p", "Hello");
  expect(modelsCalled(box)).toEqual(["a"]);
});
