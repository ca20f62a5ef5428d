import base from "../../web-ui/playwright.config";

export default {
  ...base,
  testDir: ".",
  testMatch: "*.bench.mts",
  outputDir: "../../web-ui/test-results",
  reporter: "dot",
  timeout: 120_000,
  use: { ...base.use, screenshot: "off" },
};
