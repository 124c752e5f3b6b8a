import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["server/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["server/**"], languageOptions: { globals: globals.node } },
];
