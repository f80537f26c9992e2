import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { ISOLATION_HEADERS } from "./src/cli/serve.ts";

export default defineConfig({
  base: "./",
  plugins: [react()],
  server: { headers: ISOLATION_HEADERS },
  // The scan at start does not follow workers, and a library that is found later reloads the page.
  optimizeDeps: { entries: ["index.html", "workers/*.ts"] },
  build: { outDir: "dist/app" },
  worker: { format: "es" },
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
});
