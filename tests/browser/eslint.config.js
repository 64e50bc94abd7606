// Run from the root of the project, since ESLint looks at nothing above its working folder.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';

export default defineConfig(
  js.configs.recommended,
  // The tests too hand functions to the browser.
  { languageOptions: { globals: globals.browser } },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
);
