// Z.ai's pay-as-you-go address: a list of bare ids, of which a few are free.
import { DAY_MS, type Meter, sliding } from "./meters.ts";
import { plain } from "./plain.ts";
import { bareList, type Service } from "./service.ts";

export function zai(): Service & { daily: Meter; billed: string[] } {
  const size = { contextWindow: 131_072, maxTokens: 16_384 };
  const service: ReturnType<typeof zai> = {
    key: "zai-key",
    daily: sliding(1000, DAY_MS),
    billed: [],
    models: [
      { ...size, id: "glm-4.7-flash" },
      { ...size, id: "glm-5.3-flash" },
    ],
    documents: { "/models": () => bareList(service) },
    keyedDocuments: ["/models"],
    admit({ model }, now) {
      if (!model.startsWith("glm-4.")) service.billed.push(model);
      else if (service.daily.waitMs(model, 1, now) > 0)
        return { refusal: service.refusals.rateLimit };
      else service.daily.add(model, 1, now);
      return { headers: {} };
    },
    // Its own wording is not known.
    refusals: plain().refusals,
  };
  return service;
}
