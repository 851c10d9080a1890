// About how many requests a service's documented limits allow in a day.
import { type Allowance, DAY_MS } from "@pi-thrift/core";

/** A coding request with its reply, where the minute's limit lets one be that large. */
const REQUEST_TOKENS = 16_500;

function perDay(allowances: Allowance[]): number {
  const size = Math.min(REQUEST_TOKENS, ...allowances.flatMap(({ tokens }) => tokens ?? []));
  const each = allowances.map(
    ({ requests, tokens = Number.POSITIVE_INFINITY, windowMs }) =>
      Math.min(requests, tokens / size) * (DAY_MS / windowMs),
  );
  return Math.min(...each);
}

/** Takes each model's allowances. Undefined where none is documented. */
export function requestsPerDay(models: Allowance[][]): number | undefined {
  const within = (scope: Allowance["scope"], allowances: Allowance[]): number =>
    perDay(allowances.filter((each) => each.scope === scope));
  const own = models.reduce((sum, allowances) => sum + within("model", allowances), 0);
  const total = Math.min(own, within("provider", models.flat()));
  return models.length > 0 && Number.isFinite(total) ? Math.floor(total) : undefined;
}
