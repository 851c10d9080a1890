// Stands in for the extensions that give Pi an Antigravity login and Muse's model.
import type { ExtensionAPI, ProviderModelConfig } from "@mariozechner/pi-coding-agent";

function model(id: string): ProviderModelConfig {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const sizes = { contextWindow: 200_000, maxTokens: 8192 };
  return { id, name: id, reasoning: true, input: ["text"], cost, ...sizes };
}

export default function thirdPartyLogins(pi: ExtensionAPI): void {
  const baseUrl = `${process.env.SIMULATOR_URL}/subscription`;
  pi.registerProvider("google-antigravity", {
    baseUrl,
    api: "openai-completions",
    headers: { "x-login-header": "from the login" },
    models: [model("antigravity-gemini-4-argon")],
    oauth: {
      name: "Antigravity",
      login: () => Promise.reject(new Error("This login is written into auth.json.")),
      async refreshToken({ refresh }) {
        if (!refresh.endsWith("-refresh")) throw new Error(`Invalid refresh token ${refresh}`);
        return { access: refresh.replace(/-refresh$/, ""), refresh, expires: 4e12 };
      },
      getApiKey: ({ access }) => access,
    },
  });
  pi.registerProvider("muse-code", {
    baseUrl,
    api: "openai-completions",
    apiKey: "muse-code-local",
    models: [model("muse-wonder-1.0")],
  });
}
