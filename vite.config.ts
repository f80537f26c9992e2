import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { ISOLATION_HEADERS } from "./src/cli/serve.ts";

export default defineConfig({
  base: "./",
  plugins: [react()],
  server: { headers: ISOLATION_HEADERS },
  build: { outDir: "dist/app" },
  worker: { format: "es" },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000 },
});
