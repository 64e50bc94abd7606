// Takes the README's pictures of the page, in docs/images. Like the tests, it needs BARROW.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { launch, Player } from '../support/player.js';
import { example, Server } from '../support/server.js';

const FILE = 'game.dungeon';
const SEED = ['--seed', '7'];

const browser = await launch();

async function shoot(picture, dungeon, viewport, pose) {
  const server = new Server();
  const player = await Player.arrive(browser, { viewport });
  try {
    server.write(FILE, example(dungeon));
    await server.start(FILE, SEED);
    await player.page.goto(server.url);
    await pose(player, server);
    await player.page.screenshot({ path: `../../docs/images/${picture}.png` });
  } finally {
    await player.context.close();
    await server.remove();
  }
}

try {
  await shoot('maze', 'hedges', { width: 1100, height: 700 }, async (player, server) => {
    const ways = server.solve(FILE, SEED).flatMap((line) => line.match(/^move (\w)/)?.[1] ?? []);
    await player.start();
    await player.press(
      ...ways.slice(0, -2).map((way) => ({ n: 'w', w: 'a', s: 's', e: 'd' })[way]),
    );
    await player.press('c', 't');
    await player.keys.type('It smells of scones here.');
    await player.press('Enter');
    await player.sees('It smells of scones here.');
    await player.page.waitForTimeout(2000);
  });
} finally {
  await browser.close();
}
