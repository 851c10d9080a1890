// Requesty: one allowance for all the models at zero, and a bill for any other.
import { DAY_MS, type Meter, MINUTE_MS, sliding } from "./meters.ts";
import { plain } from "./plain.ts";
import type { Service, SimModel } from "./service.ts";

function row(model: SimModel): Record<string, unknown> {
  return {
    api: "chat",
    id: model.id,
    input_price: 0,
    cached_price: 0,
    output_price: 0,
    context_window: model.contextWindow,
    max_output_tokens: model.maxTokens,
    supports_tool_calling: model.tools !== false,
    data_used_for_training: true,
    ...model.row,
  };
}

export function requesty(): Service & { daily: Meter; billed: string[] } {
  const size = { contextWindow: 262_144, maxTokens: 32_768 };
  const minute = sliding(20, MINUTE_MS);
  const service: ReturnType<typeof requesty> = {
    key: "requesty-key",
    daily: sliding(200, DAY_MS),
    billed: [],
    models: [
      { ...size, id: "acme/private", row: { data_used_for_training: false } },
      { ...size, id: "acme/ultra" },
      { ...size, id: "acme/premium", row: { input_price: 0.000003, output_price: 0.000015 } },
    ],
    documents: { "/models": () => ({ object: "list", data: service.models.map(row) }) },
    admit({ model }, now) {
      const meters = [service.daily, minute];
      if (service.models.find(({ id }) => id === model)?.row?.input_price)
        service.billed.push(model);
      else if (meters.some((meter) => meter.waitMs("account", 1, now) > 0)) {
        return { refusal: service.refusals.rateLimit };
      } else for (const meter of meters) meter.add("account", 1, now);
      return { headers: {} };
    },
    // Its own wording is not known.
    refusals: plain().refusals,
  };
  return service;
}
