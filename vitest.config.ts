import { defineConfig } from "vitest/config";

export default defineConfig({
  // Generous, because the tests run real models and real servers on whatever machine there is.
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
  },
});
