// The latest few sentences about what has happened. Each fades after a while.

import { el } from './dom.js';

const MOST = 3;

export class Feed {
  element = el('div', { class: 'feed', role: 'log' });

  /**
   * @param {string} text
   * @param {string} what The kind of event, for its colour.
   */
  add(text, what) {
    if (!text) return;
    // Leaning on a locked door must not push all else out.
    if (this.element.lastChild?.textContent === text) this.element.lastChild.remove();
    const line = el('p', { 'data-what': what }, text);
    line.addEventListener('animationend', () => line.remove());
    this.element.append(line);
    if (this.element.childElementCount > MOST) this.element.firstChild?.remove();
  }
}
