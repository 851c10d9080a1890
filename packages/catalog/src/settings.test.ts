import { check } from "@pi-thrift/extension-kit/check";
import { describe, expect, it } from "vitest";
import { servicesIn } from "./services.ts";
import { CatalogSettings } from "./settings.ts";

const kiloAt = (baseUrl) => check(CatalogSettings, { services: { kilo: { baseUrl }, ovh: false } });

describe("free-catalog.json", () => {
  it("leaves out a service that is false, and takes an address with a closing slash", () => {
    expect(servicesIn(kiloAt("http://127.0.0.1:9/v1/").value).slice(0, 2)).toMatchObject([
      { baseUrl: "http://127.0.0.1:9/v1", sources: { list: "http://127.0.0.1:9/v1/models" } },
      { id: "openrouter" },
    ]);
  });

  it.each([
    ["http://localhost:9", true],
    ["http://localhost:9/v1/", true],
    ["http://desktop.test:9", false],
  ])("takes a server at %s, which is local only on this machine", (baseUrl, local) => {
    const [server] = servicesIn({ services: { ollama: { baseUrl } } });
    expect(server).toMatchObject({ local, baseUrl: expect.stringMatching(/:9\/v1$/) });
    expect(server.sources.list).toMatch(/:9\/api\/tags$/);
  });

  it.each(["gateway", "ftp://a.test", "https://me:key@a.test", "https://a.test/v1?key=1"])(
    "refuses %s as a base address, without repeating it",
    (address) => {
      expect(kiloAt(address).problem).toBe(
        '"services.kilo.baseUrl": expected an http or https address with no user name, query or fragment',
      );
    },
  );

  it("has no place for a key", () => {
    const { problem } = check(CatalogSettings, { services: { ovh: { apiKey: "x" } } });
    expect(problem).toBe('"services.ovh.apiKey" is not a known key');
  });
});
