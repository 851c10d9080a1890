// Pi does not export its table of each provider's default model. But given a name that it does not
// know, its resolver answers with a copy of that default.
import { resolveCliModel } from "@mariozechner/pi-coding-agent";
import type { ModelRef } from "@pi-thrift/core";

/** Of one provider's models, the one that Pi would start on. */
export function defaultAmong<Model extends ModelRef>(models: Model[]): Model | undefined {
  const tagged = models.map((model, at) => ({ ...model, at }));
  const { model } = resolveCliModel({
    cliProvider: models[0]?.provider,
    cliModel: "pi-thrift-asks-for-the-default",
    modelRuntime: Object({ getModels: () => tagged, hasConfiguredAuth: () => true }),
  });
  return models[Object(model).at ?? 0];
}
