// Whether each service might train on prompts when the user accepted it.
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

export const ACCEPTED_TERMS_FILE = "free-pool-services.json";

const AcceptedTerms = v.object({
  services: v.record(v.string(), v.object({ mayTrain: v.boolean() })),
});
export type AcceptedTerms = v.InferOutput<typeof AcceptedTerms>;

export function acceptedTermsFile(path: string): StateFile<AcceptedTerms> {
  return stateFile({ path, version: 1, schema: AcceptedTerms, initial: () => ({ services: {} }) });
}
