import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["page/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**", "bundle/**"],
    languageOptions: { globals: globals.node },
  },
  {
    // Users' text stays text, because nothing here parses markup.
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
