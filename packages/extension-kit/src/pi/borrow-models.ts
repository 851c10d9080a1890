// The models, keys and providers of a session, which Pi's API shows only through a facade.
import type { ExtensionContext, ModelRuntime } from "@mariozechner/pi-coding-agent";

/** A provider that the borrower registered would replace the lender's, and die with the borrower. */
export function borrowModels(
  { modelRegistry }: ExtensionContext,
  streamSimple: ModelRuntime["streamSimple"],
): ModelRuntime {
  return new Proxy<ModelRuntime>(Reflect.get(modelRegistry, "runtime"), {
    get(runtime, key) {
      if (key === "streamSimple") return streamSimple;
      const member = Reflect.get(runtime, key);
      if (typeof member !== "function") return member;
      return /^(un)?register/.test(String(key)) ? (): void => {} : member.bind(runtime);
    },
  });
}
