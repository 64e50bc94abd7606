import assert from 'node:assert/strict';
import { chores } from './support/dungeons.js';
import { eventually } from './support/eventually.js';
import { gameTest } from './support/game.js';
import { example } from './support/server.js';

const HOMEWORK = { text: example('homework') };

const taps = (player) => player.sent.filter(({ line }) => line === 'tap').length;
const standing = async ({ page }) => [
  await page.locator('.figures, .task, .progress').allTextContents(),
  await page.locator('.ware').allTextContents(),
];

/** Taps until a skill is within reach, and gives its place in the shop. */
async function saveUp(player, tap) {
  return eventually(async () => {
    const before = player.last.desk;
    await tap();
    await eventually(() => assert.notDeepEqual(player.last.desk, before));
    const at = player.last.desk.shop.findIndex(
      (ware) => ware.affordable && ware.sort === 'subject',
    );
    assert(at >= 0);
    return at;
  });
}

gameTest(
  'tapping and buying outlast a reload and the tab',
  HOMEWORK,
  async (player, { server }) => {
    await player.seesFigure('Level', 1);
    const at = await saveUp(player, () => player.button('Tap').click());
    const { level } = player.last.desk.shop[at];
    const ware = player.page.locator('.ware').nth(at);
    await ware.click();
    await ware.getByText(`Lv ${level + 1}`).waitFor();
    const before = await standing(player);

    await player.page.reload();
    await eventually(async () => assert.deepEqual(await standing(player), before));
    await player.page.close();
    await player.openTab();
    await player.page.goto(server.url);
    await eventually(async () => assert.deepEqual(await standing(player), before));
  },
);

gameTest('keys tap, buy and start over', HOMEWORK, async (player) => {
  await player.seesFigure('Level', 1);
  // Only the first of these is a fresh press.
  for (let count = 0; count < 3; count++) await player.keys.down('Space');
  await player.keys.up('Space');
  await player.press('Enter', '=');
  await eventually(() => assert.match(player.sent.at(-1).line, /^buy/));
  assert.equal(taps(player), 2);

  const at = await saveUp(player, () => player.press('Space'));
  const { level } = player.last.desk.shop[at];
  await player.press(String(at + 1));
  await eventually(() => assert.equal(player.last.desk.shop[at].level, level + 1));
  await player.press('r', 'Space');
  await player.page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.notEqual(await player.figure('Level'), '1');
  await player.press('r', 'y');
  await player.seesFigure('Level', 1);
  assert.equal(player.last.desk.shop[at].level, level);
});

async function reachProject(player) {
  await player.seesFigure('Level', 1);
  await player.press('Space');
  await player.seesFigure('Level', 2);
  await player.press('Space');
}

gameTest('a project counts down', { text: chores(600) }, async (player) => {
  const due = player.page.getByRole('progressbar', { name: 'Time left' });
  const left = async () => Number((await due.textContent()).match(/\d+/)[0]);
  await reachProject(player);
  const first = await left();
  await eventually(async () => assert((await left()) < first));
});

gameTest('a missed project sets the level back', { text: chores(2) }, async (player) => {
  await reachProject(player);
  await player.page.locator('.feed [data-what=missed]').waitFor();
  await player.seesFigure('Level', 1);
  assert(await player.page.getByRole('progressbar', { name: 'Time left' }).isHidden());
});
