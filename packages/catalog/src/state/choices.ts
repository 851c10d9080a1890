// What is remembered of the user: thinking modes chosen, and training notices given.

import { messageOf } from "@pi-thrift/core/errors";
import { statePath } from "@pi-thrift/extension-kit/host";
import { stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

const Choices = v.object({
  /** "default" or a mode's name, by "provider/id". A model that is not here is on "auto". */
  thinking: v.record(v.string(), v.string()),
  /** The models, or whole providers, that the user knows may train on prompts. */
  told: v.array(v.string()),
});
type Choices = v.InferOutput<typeof Choices>;

export interface ChoiceStore {
  current: Choices;
  /** Takes effect at once, and stands for this session even if it cannot be saved. */
  change(edit: (choices: Choices) => void): Promise<void>;
}

export function openChoices(warn: (text: string) => void): ChoiceStore {
  const initial = (): Choices => ({ thinking: {}, told: [] });
  const path = statePath("catalog-choices.json");
  const file = stateFile({ path, version: 1, schema: Choices, initial });
  let current = initial();
  try {
    current = file.read();
  } catch (error) {
    warn(messageOf(error));
  }
  return {
    current,
    async change(edit) {
      edit(current);
      await file
        .update(edit)
        .catch((error) => warn(`${messageOf(error)} Until then, choices last for this session.`));
    },
  };
}
