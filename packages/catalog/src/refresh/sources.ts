// Reads the services' own documents.

import { messageOf, UserError } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { request } from "@pi-thrift/extension-kit/http";
import * as v from "valibot";
import type { SourceResult, SourceResults } from "../evidence/service-record.ts";
import type { CatalogService } from "../services.ts";

const TIMEOUT_MS = 10_000;
export const MAX_RESPONSE_BYTES = 16 * 2 ** 20;
export const MAX_ROWS = 20_000;
export const MAX_ROW_CHARACTERS = 65_536;

const Named = v.union([v.object({ id: v.string() }), v.object({ name: v.string() })]);

/** Rows are stored as they came, so one that is huge, or nested past the stack, is dropped. */
function isStorable(row: unknown): boolean {
  try {
    return JSON.stringify(row).length <= MAX_ROW_CHARACTERS;
  } catch {
    return false;
  }
}

/** A list with no model in it is taken as a fault of the service, not as every model withdrawn. */
export function readRows(rows: unknown[], atMs: number): SourceResult {
  if (rows.length > MAX_ROWS) {
    return { kind: "invalid", atMs, why: `it is over the limit of ${MAX_ROWS} rows` };
  }
  const kept = rows.map((row) => (isStorable(row) ? row : null));
  if (!kept.some((row) => v.is(Named, row))) {
    return { kind: "invalid", atMs, why: "it lists no models" };
  }
  return { kind: "rows", atMs, rows: kept };
}

export function readBody(text: string, atMs: number): SourceResult {
  const body = parseJson(text);
  const rows: unknown = Object(body).data ?? body;
  if (Array.isArray(rows)) return readRows(rows, atMs);
  return { kind: "invalid", atMs, why: "its answer is not a JSON list of models" };
}

export async function download(
  url: string,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<string> {
  const options = { timeoutMs, maxBytes: MAX_RESPONSE_BYTES, signal };
  const { ok, status, text } = await request(url, options);
  if (!ok) throw new UserError(`HTTP ${status}`);
  return text;
}

export async function readService(
  service: CatalogService,
  signal?: AbortSignal,
): Promise<SourceResults> {
  const results = Object.entries(service.sources).map(async ([name, url]) => {
    try {
      return [name, readBody(await download(url, TIMEOUT_MS, signal), Date.now())] as const;
    } catch (error) {
      return [name, { kind: "down", atMs: Date.now(), why: messageOf(error) }] as const;
    }
  });
  return Object.fromEntries<SourceResult>(await Promise.all(results));
}
