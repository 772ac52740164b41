import { defineConfig } from '@playwright/test';

export default defineConfig({
  globalSetup: './support/find-browser.ts',
  outputDir: '../test-results',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // Bounds for a hang, not measures of speed: a passing test never waits them out.
  timeout: 150_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 30_000 },
  projects: [
    { name: 'e2e', testDir: 'e2e' },
    { name: 'suites', testDir: 'suites', testMatch: 'suites.spec.ts', timeout: 1_500_000, workers: 1 },
    { name: 'firefox', testDir: 'firefox', workers: 1 },
    { name: 'chaos', testDir: 'chaos', timeout: 900_000, workers: 1 },
    { name: 'scale', testDir: 'scale', timeout: 3_600_000, workers: 1 },
    { name: 'bench', testDir: 'bench', timeout: 3_600_000, workers: 1 },
    { name: 'install', testDir: 'install', timeout: 1_200_000, workers: 1 },
    { name: 'forge', testDir: 'forge', timeout: 900_000, workers: 1 },
    { name: 'live', testDir: 'live', timeout: 3_600_000, workers: 1 },
    { name: 'model', testDir: 'model', timeout: 3_600_000, workers: 1 },
  ],
});
