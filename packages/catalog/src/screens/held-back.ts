import type { Registry } from "../state/registry.ts";

/** Why each service that the user has a key for is not in use. One with no key is not mentioned. */
export function heldBack({ services, closure }: Registry): string[] {
  return services.map(closure).flatMap((it) => (it && it.state !== "needs-key" ? [it.why] : []));
}
