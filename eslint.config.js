import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "**/target", "test-results"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["www/**"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: ["www/sw.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["www/embed/**"], languageOptions: { globals: { Pinochle: "readonly" } } },
  { files: ["www/game.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] },
  },
  // Tests hold functions that run in the page.
  { ignores: ["www/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
