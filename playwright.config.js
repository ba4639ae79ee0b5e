import { defineConfig } from "@playwright/test";
import { quickLaunchOptions } from "./tests/support/chromium.mjs";

export default defineConfig({
  testDir: "tests/browser",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: { launchOptions: quickLaunchOptions, locale: "en-US", viewport: { width: 1280, height: 900 } },
});
