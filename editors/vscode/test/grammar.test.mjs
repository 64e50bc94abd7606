// The built grammar, in the engine that VS Code uses.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { fixture } from './support/fixtures.mjs';

const require = createRequire(import.meta.url);

const SCOPES = {
  allow: 'keyword.other.directive',
  comment: 'comment.line',
  field: 'support.type.property-name',
  keyword: 'keyword.control',
  kind: 'entity.name.type',
  landmark: 'keyword.other.landmark',
  mark: 'punctuation.definition.row',
  none: 'constant.language',
  number: 'constant.numeric',
  plain: 'source',
  text: 'string',
  tile: 'constant.character.tile',
  wall: 'comment.other.wall',
};

test('each part of a line has its colour', async () => {
  await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require('../dist/dungeon.tmLanguage.json'),
  }).loadGrammar('source.dungeon');

  let state = textmate.INITIAL;
  for (const { line, parts } of JSON.parse(fixture('colours.json'))) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const [part, colour] of Object.entries(parts)) {
      const scope = tokens.find((token) => token.endIndex > line.indexOf(part)).scopes.at(-1);
      assert(scope.startsWith(SCOPES[colour]), `"${part}" in "${line}" is ${scope}`);
    }
  }
});
