// The lists of what is in a room and in the pack, with a button for each deed.

/** @import { Clickable, Room } from '../protocol.js' */
import { icon } from '../art/sprites.js';
import { button, el, fill, keycap } from './dom.js';

const MOST_KEYS = 9;

export class Things {
  element = el('div', { class: 'things', tabindex: '-1' });
  /**
   * The line that each number key sends.
   * @type {Map<string, string>}
   */
  lines = new Map();
  #say;

  /** @param {(line: string) => void} say */
  constructor(say) {
    this.#say = say;
  }

  /** @param {Room} room */
  show({ mobs, items, portals, pack, load }) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    this.lines.clear();
    fill(
      this.element,
      this.#list('Here', '', [...mobs, ...items, ...portals], 'Nothing but you.'),
      this.#list('Pack', load, pack, 'Empty.'),
    );
    if (!focused) return;
    const line = focused.getAttribute('data-line');
    const buttons = [...this.element.querySelectorAll('button')];
    const again = buttons.find(({ dataset }) => dataset.line === line);
    (again ?? this.element).focus({ preventScroll: true });
  }

  /**
   * @param {string} name
   * @param {string} aside
   * @param {Clickable[]} things
   * @param {string} none
   */
  #list(name, aside, things, none) {
    const rows = things.map((thing) => this.#row(thing));
    return el(
      'section',
      { class: 'panel', 'aria-label': name },
      el('h3', {}, name, el('span', 'aside', aside)),
      rows.length > 0 ? el('ul', {}, ...rows) : el('p', 'dim', none),
    );
  }

  /** @param {Clickable} thing */
  #row(thing) {
    const deeds = thing.deeds.map(({ label, line }, at) => {
      const key = at === 0 && this.lines.size < MOST_KEYS && String(this.lines.size + 1);
      if (key) this.lines.set(key, line);
      const attributes = {
        class: 'button small',
        'aria-label': `${label}: ${thing.name}`,
        'data-line': line,
      };
      return button(attributes, () => this.#say(line), key && keycap(key), label);
    });
    const name = thing.count > 1 ? `${thing.name} ×${thing.count}` : thing.name;
    return el(
      'li',
      'thing',
      icon(thing, 2),
      el('div', 'about', el('span', {}, name), el('small', {}, thing.about)),
      el('div', 'deeds', ...deeds),
    );
  }
}
