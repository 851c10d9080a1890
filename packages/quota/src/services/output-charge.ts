// Which services count a request's `max_tokens` against their token limit, as they document it.

export interface OutputCharge {
  /** Whether input plus `max_tokens` must fit the limit, rather than input alone. */
  countsOutput: boolean;
  /** Tokens a minute on the free plan, where published. A paid plan's limit is higher. */
  limitTokens?: number;
}

const SERVICES: { provider: string; host: string; charge: OutputCharge }[] = [
  { provider: "groq", host: "api.groq.com", charge: { countsOutput: true, limitTokens: 8000 } },
  {
    provider: "cerebras",
    host: "api.cerebras.ai",
    charge: { countsOutput: true, limitTokens: 30_000 },
  },
  {
    provider: "google",
    host: "generativelanguage.googleapis.com",
    charge: { countsOutput: false, limitTokens: 250_000 },
  },
];

/** Undefined for a service that is not known either way. The address outranks the provider's id. */
export function outputCharge(model: {
  provider: string;
  baseUrl: string;
}): OutputCharge | undefined {
  const host = URL.parse(model.baseUrl)?.hostname;
  const service =
    SERVICES.find((each) => each.host === host) ??
    SERVICES.find((each) => each.provider === model.provider);
  return service?.charge;
}
