import { chmodSync } from "node:fs";
import { defineConfig } from "vite";

// One file with its libraries inside: Node spends longer finding modules than running a small check.
// Only ELK and the PNG renderer, which are large and seldom needed, stand apart.
export default defineConfig({
  publicDir: false,
  plugins: [{ name: "executable", writeBundle: () => chmodSync("dist/cli/countertrace.js", 0o755) }],
  ssr: { noExternal: true, external: ["@resvg/resvg-js"] },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: { output: { entryFileNames: "countertrace.js", chunkFileNames: "[name].js" } },
  },
});
