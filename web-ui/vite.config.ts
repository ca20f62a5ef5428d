import { cpSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

const TABLER = "node_modules/@tabler/icons";
const { version } = JSON.parse(readFileSync(`${TABLER}/package.json`, "utf8"));
const ICON_FOLDER = `assets/icons-${version}`;

/** A plugin's operator may name any Tabler icon, so all are shipped, and fetched by name. */
const operatorIcons: Plugin = {
  name: "operator-icons",
  apply: "build",
  writeBundle: () => cpSync(`${TABLER}/icons/outline`, `dist/${ICON_FOLDER}`, { recursive: true }),
};

export default defineConfig({
  plugins: [react(), operatorIcons],
  define: { "import.meta.env.ICON_FOLDER": JSON.stringify(ICON_FOLDER) },
  // The server's content policy allows no fonts in data: addresses.
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
  test: { include: ["src/**/*.test.ts"] },
});
