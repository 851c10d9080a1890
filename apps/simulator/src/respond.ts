// Writes answers, streams and faults to an HTTP response.
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Call } from "./call.ts";
import type { Fault } from "./script.ts";
import type { Answer } from "./services/service.ts";
import { type Output, WIRES } from "./wire.ts";

const KEEP_ALIVE = ": keep-alive\n\n";
const KEEP_ALIVE_MS = 200;

export function sendAnswer(response: ServerResponse, { status, headers, body }: Answer): void {
  const text = typeof body === "string";
  response.writeHead(status, {
    "content-type": text ? "text/plain" : "application/json",
    ...headers,
  });
  response.end(text ? body : JSON.stringify(body));
}

export function openStream(response: ServerResponse, headers: Record<string, string>): void {
  if (response.headersSent) return;
  response.writeHead(200, { "content-type": "text/event-stream", ...headers });
  response.write(KEEP_ALIVE);
}

/** Keeps an open stream alive, with no output. */
export async function stall(response: ServerResponse, ms: number | undefined): Promise<void> {
  if (response.destroyed) return;
  const timer = setInterval(() => response.write(KEEP_ALIVE), KEEP_ALIVE_MS);
  await Promise.race([once(response, "close"), ...(ms === undefined ? [] : [sleep(ms)])]);
  clearInterval(timer);
}

function sendEvent(response: ServerResponse, event: unknown): void {
  response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
}

export async function sendDeltas(
  response: ServerResponse,
  { deltas, finish, end, promptTokens }: Fault & { kind: "deltas" },
): Promise<void> {
  const send = (delta: object, finish_reason: string | null = null): void =>
    sendEvent(response, { choices: [{ index: 0, delta, finish_reason }] });
  for (const delta of deltas) send(delta);
  while (end === "forever" && !response.destroyed) {
    for (const delta of deltas) send(delta);
    await sleep(1);
  }
  if (finish) send({}, finish);
  if (end === "keepalive") await stall(response, undefined);
  if (end) return;
  sendEvent(response, {
    choices: [],
    usage: { prompt_tokens: promptTokens, completion_tokens: 1 },
  });
  sendEvent(response, "[DONE]");
  response.end();
}

export async function sendStream(
  response: ServerResponse,
  api: Call["api"],
  output: Output,
  { pauseMs, fault }: { pauseMs?: number; fault?: Fault },
): Promise<void> {
  const send = (event: unknown): void => sendEvent(response, event);
  const { content, end } = WIRES[api].events(output);
  for (const event of content) {
    if (pauseMs) await sleep(pauseMs);
    if (response.destroyed) return;
    send(event);
  }
  if (fault?.kind === "linger") end.filter((event) => event !== "[DONE]").forEach(send);
  if (fault?.kind === "hang" || fault?.kind === "linger") return stall(response, undefined);
  if (fault?.kind === "cut") {
    // Ending the socket delivers what was written, but leaves the body unfinished.
    await new Promise((flushed) => response.write(KEEP_ALIVE, flushed));
    response.socket?.end();
    return;
  }
  if (fault?.kind === "stream-error") send(WIRES[api].error(fault.error));
  else end.forEach(send);
  response.end();
}
