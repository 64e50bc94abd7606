import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** The map's page. It holds none of the author's text, which arrives later in messages. */
export function mapPage(webview: vscode.Webview, extension: vscode.Uri): string {
  const nonce = randomUUID();
  const address = (file: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(extension, file)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none';
      form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" href="${address('media/map.css')}">
    <title>Map</title>
  </head>
  <body>
    <header>
      <button id="zoom-out" aria-label="Zoom out">−</button>
      <button id="zoom-in" aria-label="Zoom in">+</button>
      <button id="fit">Fit</button>
      <span id="notice" role="status"></span>
    </header>
    <main id="view" tabindex="0" aria-label="Map"></main>
    <script nonce="${nonce}" src="${address('dist/map.js')}"></script>
  </body>
</html>`;
}
