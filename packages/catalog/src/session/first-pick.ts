// Pi picks a model by itself for a user who has none. That must not be one that uses their key.
import { SettingsManager } from "@mariozechner/pi-coding-agent";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import { isAnonymous } from "../services.ts";
import type { Registry } from "../state/registry.ts";

/** What the command line says of models and providers. */
export function namedInFlags(): string[] {
  const { provider, model, models = [], unknownFlags } = piFlags();
  return [provider, model, ...models, ...unknownFlags.values()].filter(Boolean).map(String);
}

/** Whether Pi would fall on a keyed or local model, if it knew of those before the session starts. */
export function wouldBePicked({ list }: Registry): boolean {
  const entries = list();
  // Pi takes the first model of the first provider, and the anonymous ones are registered first.
  if (entries.length === 0 || entries.some(({ service }) => isAnonymous(service))) return false;
  const flags = piFlags();
  const resumes = flags.continue || flags.resume || flags.session || flags.fork;
  if (resumes || flags.listModels !== undefined || flags.model || flags.provider || flags.models)
    return false;
  const settings = SettingsManager.create(process.cwd());
  const saved = `${settings.getDefaultProvider()}/${settings.getDefaultModel()}`;
  const scope = settings.getEnabledModels() ?? [];
  return !entries.some(
    ({ name, service }) => name === saved || scope.some((it) => it.startsWith(service.provider)),
  );
}
