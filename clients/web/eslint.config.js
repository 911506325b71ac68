import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["page/**"], languageOptions: { globals: globals.node } },
  // These hand functions to the browser to run.
  { files: ["test/page/*.js", "test/support/user.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Text from users must stay text." })),
      ],
    },
  },
];
