// `fetch` follows a redirect anywhere, with the prompt and any key header but Authorization.

const MAX_REDIRECTS = 5;

/** Follows a redirect only within the origin. Any other is left as the response. */
export function withinOrigin(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const request = { ...init, redirect: "manual" as const };
    let response = await send(input, request);
    // A `Request` has given up its body, and the catalog follows no redirect at all.
    if (input instanceof Request || init?.redirect === "manual") return response;
    let url = new URL(input);
    // The other redirects turn a POST into a GET.
    for (let hops = 0; hops < MAX_REDIRECTS && [307, 308].includes(response.status); hops++) {
      const next = URL.parse(response.headers.get("location") ?? "", url.href);
      if (next?.origin !== url.origin || next.href === url.href) break;
      await response.body?.cancel();
      url = next;
      response = await send(url, request);
    }
    return response;
  };
}
