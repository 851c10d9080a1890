// ntfy's HTTP API: publishing, and listening to a topic.

import { UserError } from "@pi-thrift/core";
import { plainLine, plainText } from "@pi-thrift/extension-kit";
import { type HttpRequest, request } from "@pi-thrift/extension-kit/http";
import * as v from "valibot";
import { splitBytes } from "../clip.ts";
import type { Notify } from "../settings.ts";

/**
 * ntfy takes 4,095 bytes of message in under 8,192 of JSON. Escaping at most doubles plain text,
 * and this leaves room for the title and the buttons.
 */
const MESSAGE_BYTES = 3_300;
const MAX_MESSAGES = 5;
const CUT = "\n… The rest is in Pi.";
const LIMITS = { timeoutMs: 10_000, maxBytes: 2 ** 20 };
const MAX_LINE_LENGTH = 65_536;

const ErrorBody = v.pipe(v.string(), v.parseJson(), v.object({ error: v.string() }));
const Message = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ event: v.literal("message"), message: v.string() }),
);

export interface Server {
  url: string;
  token: string | undefined;
}

export interface Push {
  title: string;
  message: string;
  tags: string[];
  priority: number;
  /** Each sends its `body` to `topic`, with no credentials: every reader can see a button. */
  buttons?: { label: string; topic: string; body: string }[];
}

/** The server will not let us in, however often we ask. */
export class Denied extends UserError {}

export function serverOf({ url, tokenEnv }: Notify): Server {
  const token = tokenEnv && process.env[tokenEnv]?.trim();
  if (tokenEnv && !token) throw new Denied('the variable that "tokenEnv" names is not set');
  return { url: url.replace(/\/+$/, ""), token };
}

function headersOf({ token }: Server): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}

function safe({ token }: Server, text: string): string {
  const plain = plainText(text).toWellFormed();
  return token ? plain.replaceAll(token, "[token]") : plain;
}

function errorOf(server: Server, status: number, body: string): UserError {
  const said = v.safeParse(ErrorBody, body);
  const message = plainLine(
    safe(server, `ntfy answered ${status} ${said.success ? said.output.error : ""}`),
    200,
  );
  return status === 401 || status === 403
    ? new Denied(`${message}. Check the token and the topic's access`)
    : new UserError(message);
}

async function call(server: Server, path: string, options: Partial<HttpRequest>): Promise<void> {
  const headers = headersOf(server);
  const answer = await request(`${server.url}/${path}`, { ...LIMITS, headers, ...options });
  if (!answer.ok) throw errorOf(server, answer.status, answer.text);
}

/** A long text goes as several messages, with the buttons on the last. */
export async function publish(
  server: Server,
  topic: string,
  push: Push,
  signal: AbortSignal,
): Promise<void> {
  const all = splitBytes(safe(server, push.message), MESSAGE_BYTES);
  const pieces = all.slice(0, MAX_MESSAGES);
  const buttons = push.buttons?.map(({ label, topic, body }) => ({
    action: "http",
    label,
    url: `${server.url}/${topic}`,
    body,
    clear: true,
  }));
  for (const [at, piece] of pieces.entries()) {
    const last = at === pieces.length - 1;
    const json = {
      topic,
      title:
        plainLine(safe(server, push.title), 120) +
        (pieces.length > 1 ? ` (${at + 1}/${pieces.length})` : ""),
      message: last && all.length > pieces.length ? piece + CUT : piece,
      tags: push.tags,
      priority: last ? push.priority : 2,
      actions: last ? buttons : undefined,
    };
    await call(server, "", { method: "post", json, signal });
  }
}

/** The topic's cached messages and then its new ones, until the connection ends. */
export async function* subscribe(
  server: Server,
  topic: string,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const { default: ky } = await import("ky");
  const response = await ky(`${server.url}/${topic}/json?since=all`, {
    headers: headersOf(server),
    redirect: "error",
    retry: 0,
    throwHttpErrors: false,
    signal,
  });
  if (!response.ok || !response.body) throw errorOf(server, response.status, "");
  let unfinished = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop()?.slice(0, MAX_LINE_LENGTH) ?? "";
    for (const line of lines) {
      const parsed = v.safeParse(Message, line);
      if (parsed.success) yield parsed.output.message;
    }
  }
}

/** Writes as a button would, and reads as the build would. */
export async function probeReplies(
  server: Server,
  topic: string,
  signal: AbortSignal,
): Promise<void> {
  const url = `${server.url}/${topic}`;
  const written = await request(url, { ...LIMITS, method: "post", body: "check", signal });
  if (!written.ok) {
    throw new UserError(
      `ntfy answered ${written.status}. Buttons carry no token, so everyone must be allowed to write to the reply topic`,
    );
  }
  await call(server, `${topic}/json?poll=1&since=latest`, { signal });
}
