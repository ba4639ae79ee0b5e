import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.mjs";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: { launchOptions, locale: "en-US", viewport: { width: 1280, height: 900 } },
});
