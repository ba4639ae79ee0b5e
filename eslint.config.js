import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results", "packages", "fuzz"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_" }] } },
  // A browser too old for a lab must still parse these, to say so. ES2020 is the first with `import.meta`.
  { files: ["www/**", "examples/**"], languageOptions: { ecmaVersion: 2020, globals: globals.browser } },
  {
    files: ["www/**"],
    rules: { "no-restricted-syntax": ["error", "ChainExpression", "LogicalExpression[operator='??']"] },
  },
  // A runner is loaded only by a browser that has already started a lab.
  { files: ["www/engine/runner.mjs"], rules: { "no-restricted-syntax": "off" } },
  { files: ["crates/cli/**"], languageOptions: { globals: globals.node } },
  // Tests run in Node and send functions into a page.
  { files: ["tests/**", "benches/**", "scripts/**", "npm/**", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The speed baseline is kept as it was measured.
  { files: ["tests/reference/**"], rules: { "prefer-const": "off" } },
];
