// Programs that run models on the user's own machine.
import type { ServiceProfile } from "./profile.ts";

export const llamaCpp: ServiceProfile = {
  id: "llama.cpp",
  name: "llama.cpp",
  baseUrl: "http://127.0.0.1:9931/v1",
  catalog: {
    shortName: "lcpp",
    listFormat: "llama.cpp",
    paths: { list: "/models", props: "/props" },
    server: {},
  },
};

export const ollama: ServiceProfile = {
  id: "ollama",
  name: "Ollama",
  baseUrl: "http://127.0.0.1:11434/v1",
  catalog: {
    shortName: "Olla",
    listFormat: "ollama",
    paths: { list: "/api/tags", loaded: "/api/ps" },
    server: { truncates: true, loadPath: "/api/generate" },
  },
};

export const lmStudio: ServiceProfile = {
  id: "lmstudio",
  name: "LM Studio",
  baseUrl: "http://127.0.0.1:1234/v1",
  catalog: {
    shortName: "LMS",
    listFormat: "lmstudio",
    paths: { list: "/api/v1/models" },
    server: { truncates: true },
  },
};
