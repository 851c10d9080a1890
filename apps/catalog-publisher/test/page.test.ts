import { execFileSync } from "node:child_process";
import { hasProgram } from "@pi-thrift/e2e";
import { kiloModel } from "@pi-thrift/e2e/catalog/support";
import { chromium } from "playwright-core";
import { describe, expect, it } from "vitest";
import { createSite } from "./site.ts";

const MARKUP = `"><img src=x onerror="document.title='owned'"></td><script>document.title='owned'</script>`;
const MARKED_ID = "acme/<b>bold</b>&amp;";
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

describe.runIf(hasProgram("chromium"))("the page, in Chromium", () => {
  it("shows markup as text, searches, lists changes and fits a phone", async () => {
    await using site = await createSite();
    await site.publish();
    kiloModel(site).row = { name: MARKUP };
    kiloModel(site, "acme/responder:free").id = MARKED_ID;
    await site.publish();
    const headers = { "content-type": "text/html" };
    site.simulator.routes.set("/", () => ({ status: 200, headers, body: site.published().page }));
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    await using browser = await chromium.launch({ executablePath, args: OFFLINE });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && errors.push(message.text()),
    );
    const shown = () => page.locator("tbody tr:visible code").allTextContents();

    await page.goto(site.simulator.url);

    expect(await page.locator("tr:has-text('Kilo') small").allTextContents()).toEqual([MARKUP]);
    expect(await page.locator("img, b, tbody script").count()).toBe(0);
    expect(await page.title()).toBe("Free models · pi-thrift");
    expect(await shown()).toHaveLength(13);
    expect(await page.locator("#changes li").allTextContents()).toEqual([
      expect.stringContaining(`free-kilo/${MARKED_ID} listed as free`),
      expect.stringContaining("free-kilo/acme/responder:free free → missing"),
    ]);
    await page.getByRole("searchbox").fill("OVH thinking");
    expect(await shown()).toEqual(["free-ovh/gpt-oss-120b"]);
    expect(await page.locator("output").textContent()).toBe("1 of 13 models");
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect(errors).toEqual([]);
  });
});
