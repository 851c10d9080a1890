// The snapshot that the next one is checked against, and carries its history on from.
import { ServiceRecord } from "@pi-thrift/catalog/evidence/service-record";
import { openSnapshot } from "@pi-thrift/catalog/refresh/snapshot";
import { MAX_RESPONSE_BYTES } from "@pi-thrift/catalog/refresh/sources";
import { messageOf, UserError } from "@pi-thrift/core";
import { readBytes } from "@pi-thrift/extension-kit/files";
import { request } from "@pi-thrift/extension-kit/http";

async function read(place: string): Promise<string | undefined> {
  if (!/^https?:\/\//.test(place)) return readBytes(place, MAX_RESPONSE_BYTES)?.toString();
  const limits = { timeoutMs: 30_000, maxBytes: MAX_RESPONSE_BYTES };
  const { ok, status, text } = await request(place, { ...limits, redirect: "follow" });
  if (!ok && status !== 404) throw new UserError(`HTTP ${status}`);
  return ok ? text : undefined;
}

/** Only a snapshot that does not exist means a first run. Any other failure would lose the history. */
export async function readPrevious(place: string): Promise<Record<string, ServiceRecord>> {
  try {
    const text = await read(place);
    return text === undefined ? {} : openSnapshot(text, ServiceRecord, Date.now());
  } catch (cause) {
    throw new UserError(`The previous snapshot cannot be used: ${messageOf(cause)}`, { cause });
  }
}
