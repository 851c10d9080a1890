// The simulator's HTTP server. Each service lives under its name: /kilo/models, /groq/responses.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { type Call, parseCall } from "./call.ts";
import { type Clock, createClock } from "./clock.ts";
import { GOOGLE_PATH, parseGoogleCall } from "./google-call.ts";
import { infer } from "./inference.ts";
import { sendAnswer } from "./respond.ts";
import type { Script } from "./script.ts";
import { createServices, type ServiceName } from "./services/index.ts";
import { hasKey, openAiError, type Service } from "./services/service.ts";
import type { Recorded, Simulator } from "./simulator.ts";

const APIS: Record<string, Call["api"]> = {
  "/chat/completions": "completions",
  "/responses": "responses",
};

async function dispatch(
  simulator: Simulator,
  request: Recorded,
  response: ServerResponse,
): Promise<void> {
  const route = simulator.routes.get(request.path);
  if (route) return sendAnswer(response, await route(request));
  const [, name = "", path = ""] = /^\/([^/]+)(.*)$/.exec(request.path) ?? [];
  const notFound = openAiError(404, `No route for ${request.method} ${request.path}`);
  if (!Object.hasOwn(simulator.services, name)) return sendAnswer(response, notFound);
  const service = name as ServiceName;
  const found: Service = simulator.services[service];
  const { documents, keyedDocuments, actions, key, refusals } = found;
  const document = documents[path];
  if (request.method === "GET" && document) {
    const refused =
      (key === undefined || keyedDocuments?.includes(path)) && !hasKey(found, request.headers);
    return sendAnswer(
      response,
      refused ? refusals.badKey : { status: 200, body: document(request.atMs) },
    );
  }
  const action = request.method === "POST" && actions?.[path];
  if (action)
    return sendAnswer(response, { status: 200, body: action(JSON.parse(request.rawBody)) });
  const googleModel = GOOGLE_PATH.exec(path)?.[1];
  const api = googleModel ? "google" : APIS[path.replace(/^\/v1/, "")];
  if (request.method !== "POST" || !api) return sendAnswer(response, notFound);
  let parsed: Call;
  try {
    const json: unknown = JSON.parse(request.rawBody);
    parsed = googleModel ? parseGoogleCall(googleModel, json) : parseCall(api, json);
  } catch (error) {
    return sendAnswer(response, openAiError(400, `Invalid request body: ${error}`));
  }
  const call = Object.assign(request, parsed, { service, inputTokens: 0 });
  simulator.calls.push(call);
  return infer(simulator, call, response);
}

export async function startSimulator(
  options: { script?: Script; clock?: Clock } = {},
): Promise<Simulator> {
  const server = createServer(async (incoming, response) => {
    try {
      const { pathname: path, searchParams: query } = new URL(incoming.url ?? "/", simulator.url);
      const { method = "GET", headers } = incoming;
      const bytes = await buffer(incoming);
      const packed = headers["content-encoding"] === "zstd";
      const rawBody = (packed ? zstdDecompressSync(bytes) : bytes).toString();
      const request: Recorded = {
        method,
        path,
        query,
        headers,
        rawBody,
        atMs: simulator.clock.now(),
      };
      simulator.requests.push(request);
      response.on("close", () => {
        request.status = response.statusCode;
        request.interrupted = !response.writableFinished;
      });
      await dispatch(simulator, request, response);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else sendAnswer(response, openAiError(400, `The simulator's script failed: ${error}`));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const simulator: Simulator = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    clock: options.clock ?? createClock(),
    services: createServices(),
    script: options.script ?? (() => "Hello from the simulator."),
    cues: [],
    routes: new Map(),
    requests: [],
    calls: [],
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return simulator;
}
