import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Puts the script and the styles into the page, which the server then fills with a run. */
const onePage: Plugin = {
  name: "one-page",
  enforce: "post",
  generateBundle(_, bundle) {
    let script = "";
    let styles = "";
    for (const [name, part] of Object.entries(bundle)) {
      if (part.type === "asset") styles += part.source;
      else if (part.moduleIds.some((id) => id.endsWith("/src/connection/server.ts")))
        this.error("A view that the report draws imports connection/server, but has no server.");
      else script += part.code.replace(/<(?=\/script|!--)/gi, "\\x3c");
      delete bundle[name];
    }
    const parts: Record<string, string> = {
      script: `<script>${script}</script>`,
      styles: `<style>${styles}</style>`,
      hash: createHash("sha256").update(script).digest("base64"),
    };
    const source = readFileSync("src/report/page.html", "utf8").replace(
      /<!--(script|styles|hash)-->/g,
      (_, slot) => parts[slot],
    );
    this.emitFile({ type: "asset", fileName: "report.html", source });
  },
};

export default defineConfig({
  plugins: [react(), onePage],
  publicDir: false,
  define: { "process.env.NODE_ENV": '"production"', "import.meta.env.ICON_FOLDER": '""' },
  build: {
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: { entry: "src/report/main.tsx", name: "report", formats: ["iife"] },
  },
});
