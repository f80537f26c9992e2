import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "./",
  plugins: [react()],
  build: { outDir: "dist/app" },
  worker: { format: "es" },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000 },
});
