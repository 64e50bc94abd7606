// Takes docs/images/editor.png. It needs what the tests need: BARROW, barrow.vsix and code-server.
import { mkdirSync, readFileSync } from 'node:fs';
import { CodeServer } from '../test/support/codeServer.mjs';
import { Workbench } from '../test/support/workbench.mjs';

const text = readFileSync('../../examples/saltmarsh.dungeon', 'utf8')
  .replace('items: Alms Box', 'items: Alms Bocks')
  .replace('items: Silver Salt', 'items: S');
const lines = text.split('\n');
const lineOf = (content) => lines.findIndex((line) => line.trim() === content) + 1;

const server = new CodeServer();
let code;
try {
  server.write('dungeons/saltmarsh.dungeon', text);
  server.install('.cargo/bin/barrow');
  const settings = {
    'breadcrumbs.enabled': false,
    'editor.stickyScroll.enabled': false,
    'workbench.activityBar.location': 'hidden',
  };
  code = await Workbench.launch(await server.start({ settings }), { width: 1600, height: 860 });
  await code.open('saltmarsh.dungeon');
  await code.keys.press('Control+B');
  await code.command('Barrow: Show Map');
  await code.map.locator('.room').first().waitFor();
  await code.goTo(lineOf('name: Cloister'), 1);
  await code.goTo(lineOf('items: S'), 13);
  await code.expectSquiggles('error', 2);
  await code.editor.locator('[class*="dyn-rule"]').first().waitFor();
  await code.keys.press('Control+Space');
  await code.page.locator('.suggest-widget.visible .monaco-list-row.focused').waitFor();
  await code.page.mouse.move(0, 0);
  mkdirSync('../../docs/images', { recursive: true });
  await code.page.screenshot({ path: '../../docs/images/editor.png' });
} finally {
  await code?.browser.close();
  await server.stop();
}
