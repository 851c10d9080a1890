// HTTP other than inference, always with a time limit and a size limit.

import { messageOf, UserError } from "@pi-thrift/core";
import type { Options } from "ky";
import { plainLine } from "./text.ts";

export interface HttpRequest
  extends Pick<Options, "method" | "headers" | "json" | "body" | "signal" | "redirect"> {
  /** Covers the body too. */
  timeoutMs: number;
  maxBytes: number;
}

export interface HttpResponse {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

/**
 * One attempt, with any status as its result. Redirects are refused unless asked for.
 * Throws a `UserError` that names the host alone, since a path or a header may be a secret.
 */
export async function request(url: string, options: HttpRequest): Promise<HttpResponse> {
  const { default: ky } = await import("ky");
  const { timeoutMs, maxBytes, signal, ...rest } = options;
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const response = await ky(url, {
      redirect: "error",
      ...rest,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      maxResponseSize: maxBytes,
      timeout: false,
      retry: 0,
      throwHttpErrors: false,
    });
    const { ok, status, headers } = response;
    return { ok, status, headers, text: await response.text() };
  } catch (cause) {
    signal?.throwIfAborted();
    const why = deadline.aborted ? `no answer in ${timeoutMs / 1000} s` : reason(cause, maxBytes);
    throw new UserError(`${URL.parse(url)?.host ?? "Invalid address"}: ${why}`, { cause });
  }
}

function reason(error: unknown, maxBytes: number): string {
  if (error instanceof Error && error.name === "ResponseSizeError") {
    return `the response is over the limit of ${maxBytes.toLocaleString("en")} bytes`;
  }
  if (!(error instanceof Error) || !error.cause) return "the request could not be made";
  let root: unknown = error;
  while (root instanceof Error && root.cause) root = root.cause;
  return plainLine(messageOf(root), 120) || "the connection failed";
}
