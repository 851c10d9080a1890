import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, it } from "vitest";
import { request } from "./http.ts";

const seen = [];
const server = createServer(({ url }, response) => {
  seen.push(url);
  if (url === "/busy") response.writeHead(503).end("later");
  else if (url === "/moved") response.writeHead(302, { location: "/elsewhere" }).end();
  else if (url === "/large") response.end("x".repeat(2000));
  else response.write("never ends");
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());

const host = `127.0.0.1:${server.address().port}`;
const get = (path, options) =>
  request(`http://${host}${path}`, { timeoutMs: 60_000, maxBytes: 1000, ...options });

it("gives any status as a result, after one attempt", async () => {
  expect(await get("/busy")).toMatchObject({ ok: false, status: 503, text: "later" });
  expect(seen.filter((url) => url === "/busy")).toHaveLength(1);
});

it("refuses a redirect", async () => {
  await expect(get("/moved")).rejects.toThrow("redirect");
  expect(seen).not.toContain("/elsewhere");
});

it("refuses a body past the size limit", async () => {
  await expect(get("/large")).rejects.toThrow("over the limit of 1,000 bytes");
});

it("times out a body that never ends, and names only the host", async () => {
  const { message } = await get("/secret-topic", { timeoutMs: 100 }).catch((error) => error);
  expect(message).toBe(`${host}: no answer in 0.1 s`);
});

it("keeps a malformed credential out of the message", async () => {
  const headers = { authorization: "Bearer secret\nrest" };
  const { message } = await get("/busy", { headers }).catch((error) => error);
  expect(message).toBe(`${host}: the request could not be made`);
});
