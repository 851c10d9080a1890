import { expect, it } from "vitest";
import { CODER } from "../../src/catalog/support.ts";
import { A, B } from "../../src/free-pool/pooled.ts";
import { installPi } from "../../src/installs.ts";
import { copyCarelessly, ONLY_THE_EXACT_COPY } from "../../src/secrets/careless-model.ts";

it.each([A, CODER])("lets no placeholder from %s reach a file on Pi 1.4.0", async (member) => {
  const cli = await installPi("@earendil-works/pi-coding-agent", "1.4.0");
  expect(await copyCarelessly([member, B], cli)).toEqual(ONLY_THE_EXACT_COPY);
});
