// Watches an inference response go by. Pi's adapters pass on neither a refusal's headers nor the
// fields of an error inside a stream.
import { MAX_ERROR_BYTES, readErrorBody } from "./error-body.ts";
import type { HeaderMap } from "./headers.ts";
import type { ErrorResponse } from "./refusal.ts";

export interface ResponseWatcher {
  fetch: typeof fetch;
  /** For an adapter that takes no `fetch`. */
  saw(response: { status: number; headers: HeaderMap }): void;
  head(): { status?: number; headers: HeaderMap; atMs: number };
  /** The response as a refusal: its own words where it has any, otherwise the adapter's. */
  answer(adapterMessage: string | undefined): ErrorResponse;
}

export function watchResponse(inner: typeof fetch): ResponseWatcher {
  let head: ReturnType<ResponseWatcher["head"]> = { headers: {}, atMs: Date.now() };
  let tail: Uint8Array[] = [];
  let tailBytes = 0;

  function keep(chunk: Uint8Array): void {
    tail.push(chunk);
    tailBytes += chunk.length;
    if (tailBytes < 2 * MAX_ERROR_BYTES) return;
    tail = [Buffer.concat(tail).subarray(-MAX_ERROR_BYTES)];
    tailBytes = MAX_ERROR_BYTES;
  }

  function watched(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const reader = body.getReader();
    return new ReadableStream(
      {
        async pull(controller) {
          const { done, value } = await reader.read();
          if (done) return controller.close();
          keep(value);
          controller.enqueue(value);
        },
        cancel: (reason) => reader.cancel(reason),
      },
      { highWaterMark: 0 },
    );
  }

  const watcher: ResponseWatcher = {
    async fetch(input, init) {
      const response = await inner(input, init);
      watcher.saw({ status: response.status, headers: Object.fromEntries(response.headers) });
      [tail, tailBytes] = [[], 0];
      return response.body ? new Response(watched(response.body), response) : response;
    },
    saw({ status, headers }) {
      head = { status, headers, atMs: Date.now() };
    },
    head: () => head,
    answer(adapterMessage) {
      const body = Buffer.concat(tail).toString();
      const { messages, status } = readErrorBody(body);
      const speaks = messages.length > 0 || status !== undefined;
      return { ...head, body: speaks ? body : adapterMessage };
    },
  };
  return watcher;
}
