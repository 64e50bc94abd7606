// Finding the program, in an untrusted folder that tries to name its own.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { CodeServer } from './support/codeServer.mjs';
import { eventually } from './support/eventually.mjs';
import { typo } from './support/fixtures.mjs';
import { Workbench } from './support/workbench.mjs';

describe('in Restricted Mode', () => {
  const server = new CodeServer();
  const planted = join(server.folder, 'barrow');
  let code;

  before(async () => {
    server.write('dungeons/typo.dungeon', typo);
    server.write('dungeons/barrow', '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
    server.write('dungeons/.vscode/settings.json', JSON.stringify({ 'barrow.path': planted }));
    code = await Workbench.launch(await server.start({ trusted: false }));
    await code.expectStatus('workspaceTrust', 'Restricted Mode');
    await code.open('typo.dungeon');
  });
  after(async () => {
    await code?.browser.close();
    await server.stop();
  });

  const processIds = () =>
    readFileSync(join(server.home, 'started'), 'utf8').trim().split('\n').map(Number);

  test('a missing program is explained, and found once it is installed', async () => {
    const message = code.page.locator('.notification-toast', { hasText: 'Cannot find the barrow' });
    assert.match(await message.innerText(), /cargo install --locked --path \./);
    server.install('real/barrow');
    const logged = '#!/bin/sh\necho $$ >> ~/started\nexec ~/real/barrow "$@"\n';
    server.write('.cargo/bin/barrow', logged, { mode: 0o755 });
    await message.getByRole('button', { name: 'Try Again' }).click();
    await code.expectSquiggles('error', 1);
  });

  test('Restart Server ends the server and starts another', async () => {
    await code.command('Barrow: Restart Server');
    await eventually(() => assert.equal(processIds().length, 2));
    await eventually(() => assert.throws(() => process.kill(processIds()[0], 0), /ESRCH/));
    await code.expectSquiggles('error', 1);
    await code.goTo(9, 15);
    await code.keys.insertText('e');
    await code.expectSquiggles('error', 0);
  });

  test('the program that the folder names is never run', () => {
    assert(!existsSync(`${planted}.ran`));
  });
});
