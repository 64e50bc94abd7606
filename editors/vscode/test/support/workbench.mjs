// Drives VS Code's window in Chromium, with the keys and clicks of an author.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { eventually, WAIT_MS } from './eventually.mjs';

const plain = (text) => text.replaceAll('\u00a0', ' ');

export class Workbench {
  /** Opens the window, and waits until it lists the folder's files. */
  static async launch(address, viewport = { width: 1300, height: 900 }) {
    const executablePath = process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync);
    assert(executablePath, 'chromium is not on PATH');
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    const browser = await chromium.launch({ executablePath, args });
    try {
      const page = await browser.newPage({ viewport });
      page.setDefaultTimeout(WAIT_MS);
      await page.goto(address);
      await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
      return new Workbench(browser, page);
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
    this.keys = page.keyboard;
    this.editor = page.locator('.editor-instance .monaco-editor').first();
    this.map = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  async open(name) {
    const tree = this.page.locator('.explorer-folders-view');
    await tree.getByRole('treeitem', { name, exact: true }).dblclick();
    await this.page.locator('.tab.active', { hasText: name }).waitFor();
    await this.page.locator('.editor-instance .monaco-editor.focused').waitFor();
  }

  /** Types into the quick input, and picks the row with that label. */
  async pick(query, label) {
    const row = this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first();
    // The list is made when it opens, which may be before the extension's commands apply.
    await eventually(async () => {
      await this.keys.press('Escape');
      await this.keys.press('F1');
      await this.page.locator('.quick-input-box input').fill(query, { timeout: 3000 });
      await row.waitFor({ timeout: 3000 });
    });
    await row.click();
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async goTo(line, column) {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.expectStatus('editor.selection', `Ln ${line}, Col ${column}`);
  }

  /** The lines on screen, without inlay hints. */
  async text() {
    const lines = await this.editor.locator('.view-lines > .view-line').evaluateAll((all) =>
      all
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => [...line.querySelectorAll('span > span:not([class*="dyn-rule"])')])
        .map((spans) => spans.map((span) => span.textContent).join('')),
    );
    return plain(lines.join('\n'));
  }

  expectText(text) {
    return eventually(async () => assert.equal(await this.text(), text));
  }

  /** Waits until some of the line with this text has a colour of its own. */
  expectColoured(text) {
    const line = this.editor.locator('.view-line', { hasText: text });
    return line.locator('span[class^="mtk"]:not(.mtk1)').first().waitFor();
  }

  expectStatus(id, text) {
    const item = this.page.locator(`[id="status.${id}"]`);
    return eventually(async () =>
      assert.equal((await item.innerText()).trim().replace(/\s+/g, ' '), text),
    );
  }

  expectSquiggles(severity, count) {
    const squiggles = this.editor.locator(`.squiggly-${severity}`);
    return eventually(async () => assert.equal(await squiggles.count(), count));
  }

  expectTerminal(pattern) {
    const rows = this.page.locator('.terminal-wrapper.active .xterm-rows');
    return eventually(async () => assert.match(plain(await rows.innerText()), pattern));
  }

  /** Closes every editor, and drops what is not saved. */
  async closeEditors() {
    const tabs = this.page.locator('.tabs-container .tab');
    for (let left = await tabs.count(); left > 0; left--) {
      await this.command('View: Revert and Close Editor');
      await eventually(async () => assert.equal(await tabs.count(), left - 1));
    }
  }
}
