// Fills dist/ with the extension, the map's script and the grammar.
import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { grammar } from './grammar.mjs';

const options = { bundle: true, minify: true, target: 'es2022', outdir: 'dist' };
await build({
  ...options,
  entryPoints: ['src/extension.ts'],
  platform: 'node',
  external: ['vscode'],
});
await build({ ...options, entryPoints: ['src/webview/map.ts'] });

const schema = JSON.parse(await readFile('src/schema.json', 'utf8'));
await writeFile('dist/dungeon.tmLanguage.json', JSON.stringify(grammar(schema)));
