import base from "../../web-ui/playwright.config";

export default {
  ...base,
  testDir: ".",
  testMatch: "*.bench.mts",
  outputDir: "../../web-ui/test-results",
  timeout: 140_000,
};
