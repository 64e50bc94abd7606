// A game in rooms.

/** @import { Room, Title } from '../protocol.js' */
/** @import { Screen, Send } from '../stage.js' */
import { icon } from '../art/sprites.js';
import { playEffect } from '../sound/sound.js';
import { waysOut } from '../ui/commands.js';
import { CompassRose } from '../ui/compass.js';
import { button, el, fill, keycap } from '../ui/dom.js';
import { isTyping, nameOf, wayOf } from '../ui/keys.js';
import { letter } from '../ui/lettering.js';
import { Notes } from '../ui/notes.js';
import { RoomPicture } from '../ui/room-picture.js';
import { RunningTally } from '../ui/tally.js';
import { paragraphs } from '../ui/text.js';
import { Things } from '../ui/things.js';

/**
 * @param {Title} title
 * @param {Send} send
 * @returns {Screen}
 */
export function roomsScreen(title, send) {
  const say = (/** @type {string} */ line) => send({ do: 'line', line });
  const tally = new RunningTally();
  const picture = new RoomPicture(say);
  const compass = new CompassRose(say);
  const things = new Things(say);
  const notes = new Notes(say);
  const name = el('h1');
  const description = el('div', 'prose');
  const said = el('div', { class: 'said', 'aria-live': 'polite' });
  const map = el('img', { alt: 'The rooms seen so far' });
  const coinCount = el('span', 'coin-count');
  const coins = el(
    'div',
    { class: 'coins', hidden: '' },
    icon({ sprite: 'coin', colour: null }, 2),
    coinCount,
    button('button small', () => say('coin'), keycap('C'), 'Drop a coin'),
  );

  const element = el(
    'div',
    'rooms',
    el('header', {}, tally.element, el('p', 'goal', title.goal)),
    el(
      'div',
      'column',
      picture.element,
      el('section', 'panel story', name, description, said),
      things.element,
    ),
    el(
      'div',
      'column',
      el('div', 'panel ways', compass.element, coins),
      el('section', 'panel map', el('h3', {}, 'Map'), map),
      notes.element,
    ),
  );

  /** @param {Room} room */
  function show(room) {
    tally.show(room.tally);
    picture.show(room);
    compass.show(room.exits);
    things.show(room);
    notes.show(room.notes);
    letter(name, room.room.name);
    fill(description, ...paragraphs(room.description));
    fill(said, ...paragraphs(room.said));
    said.dataset.cue = room.cue ?? '';
    map.src = `data:image/svg+xml,${encodeURIComponent(room.map)}`;
    coins.hidden = room.coins === null;
    if (room.coins) coinCount.textContent = `${room.coins.left} left, ${room.coins.here} here`;
    if (room.cue) playEffect(room.cue);
  }

  /** @param {KeyboardEvent} event */
  function deedOf(event) {
    const key = nameOf(event);
    const way = wayOf(event) ?? (key === 'PgUp' ? 'up' : key === 'PgDn' ? 'down' : undefined);
    const line = things.lines.get(key);
    if (way) return () => compass.go(way);
    if (line) return () => say(line);
    if (key === 'C' && !coins.hidden) return () => say('coin');
    if (key === 'T') return () => notes.write();
    return null;
  }

  return {
    element,
    hints: [
      ['↑↓←→', 'Move'],
      ['PgUp PgDn', 'Stairs'],
      ['1-9', 'Act'],
      ['Tab', 'More'],
    ],
    commands: waysOut(title, send),
    press(event) {
      const deed = isTyping(event) ? null : deedOf(event);
      // Each move counts, so a key that is held makes only one.
      if (!event.repeat) deed?.();
      return deed !== null;
    },
    update: (reply) => reply.is === 'room' && show(reply),
    freeze: () => tally.stop(),
    stop: () => tally.stop(),
  };
}
