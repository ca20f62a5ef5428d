import base from "../../web-ui/playwright.config";

export default {
  ...base,
  testDir: ".",
  workers: 1,
  testMatch: "*.bench.mts",
  outputDir: "../../web-ui/test-results",
  reporter: "dot",
  timeout: 300_000,
  use: { ...base.use, screenshot: "off" },
};
