// Reads the services' own documents.

import { messageOf, UserError } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { request } from "@pi-thrift/extension-kit/http";
import type { ErrorResponse } from "@pi-thrift/quota/refusals/refusal";
import * as v from "valibot";
import type { SourceResult, SourceResults } from "../evidence/service-record.ts";
import type { CatalogService } from "../services.ts";

export const LIST_TIMEOUT_MS = 10_000;
/** A server on this machine answers at once, or is not there. */
const LOCAL_TIMEOUT_MS = 3000;
export const MAX_RESPONSE_BYTES = 16 * 2 ** 20;
export const MAX_ROWS = 20_000;
export const MAX_ROW_CHARACTERS = 65_536;

const Named = v.union([v.object({ id: v.string() }), v.object({ name: v.string() })]);

export interface ReadOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** It has a `body` only for an error. */
  onResponse?(response: ErrorResponse): void;
}

/** Rows are stored as they came, so one that is huge, or nested past the stack, is dropped. */
function isStorable(row: unknown): boolean {
  try {
    return JSON.stringify(row).length <= MAX_ROW_CHARACTERS;
  } catch {
    return false;
  }
}

/** A list with no model in it is taken as a fault of the service, not as every model withdrawn. */
export function readRows(rows: unknown[], atMs: number, mayBeEmpty = false): SourceResult {
  if (rows.length > MAX_ROWS) {
    return { kind: "invalid", atMs, why: `it is over the limit of ${MAX_ROWS} rows` };
  }
  const kept = rows.map((row) => (isStorable(row) ? row : null));
  if (!mayBeEmpty && !kept.some((row) => v.is(Named, row))) {
    return { kind: "invalid", atMs, why: "it lists no models" };
  }
  return { kind: "rows", atMs, rows: kept };
}

export function readBody(text: string, atMs: number, mayBeEmpty = false): SourceResult {
  const body = parseJson(text);
  const rows: unknown = Object(body).data ?? Object(body).models ?? body;
  if (Array.isArray(rows)) return readRows(rows, atMs, mayBeEmpty);
  return { kind: "invalid", atMs, why: "its answer is not a JSON list of models" };
}

/** A server's other documents may be one object, or absent, and the list is good without them. */
function readServerDocument(text: string, atMs: number): SourceResult {
  const list = readBody(text, atMs, true);
  return list.kind === "rows" ? list : readRows([parseJson(text) ?? []].flat(), atMs, true);
}

export async function download(
  url: string,
  timeoutMs: number,
  { onResponse, ...options }: ReadOptions,
): Promise<string> {
  const limits = { timeoutMs, maxBytes: MAX_RESPONSE_BYTES };
  const { ok, status, headers, text } = await request(url, { ...options, ...limits });
  onResponse?.({ status, headers: Object.fromEntries(headers), body: ok ? undefined : text });
  if (!ok) throw new UserError(`HTTP ${status}`);
  return text;
}

export async function readService(
  { sources, catalog, local }: CatalogService,
  options: ReadOptions = {},
): Promise<SourceResults> {
  const isServer = catalog.server !== undefined;
  async function read(name: string, url: string): Promise<SourceResult> {
    const text = download(url, local ? LOCAL_TIMEOUT_MS : LIST_TIMEOUT_MS, options);
    if (isServer && name !== "list")
      return readServerDocument(await text.catch(() => ""), Date.now());
    try {
      return readBody(await text, Date.now(), isServer);
    } catch (error) {
      return { kind: "down", atMs: Date.now(), why: messageOf(error) };
    }
  }
  const results = Object.entries(sources).map(
    async ([name, url]) => [name, await read(name, url)] as const,
  );
  return Object.fromEntries(await Promise.all(results));
}
