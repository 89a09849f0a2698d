/** @file ESLint's rules for all JavaScript in the repository. `npm run lint` applies them from its root. */

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/node_modules/", "crates/class/tests/languages/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/**"], languageOptions: { globals: globals.browser } },
  // The page gives a reader's code the size of the board.
  { files: ["crates/viewer/listings/bug-*.js"], languageOptions: { globals: { N: "readonly" } } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
