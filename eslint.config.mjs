import js from "@eslint/js";

// The scripts of web/ share one scope, in which tsc checks the names. Tests also run code in pages.
export default [
  js.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: "error", curly: "error", "prefer-const": "error" } },
  { files: ["web/*.js"], languageOptions: { sourceType: "script" } },
];
