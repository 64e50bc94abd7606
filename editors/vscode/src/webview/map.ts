// Runs in the map's page: draws, zooms, and reports the room that is picked.
import type { FromPage, ToPage } from '../mapMessages';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const STEP = 1.25;
const MAX_ZOOM = 8;

const extension = acquireVsCodeApi();
const view = element('view');
let picture: { svg: SVGSVGElement; width: number; height: number } | undefined;
/** Undefined while the map is fitted to the view. */
let zoom: number | undefined;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

function show(message: ToPage): void {
  const svg = 'svg' in message ? parse(message.svg, message.names) : undefined;
  const notice = 'notice' in message ? message.notice : 'No map: the picture cannot be read.';
  element('notice').textContent = svg ? '' : notice;
  const { scrollLeft, scrollTop } = view;
  view.replaceChildren(...(svg ? [svg] : []));
  picture = svg && {
    svg,
    width: svg.viewBox.baseVal.width || svg.width.baseVal.value,
    height: svg.viewBox.baseVal.height || svg.height.baseVal.value,
  };
  resize();
  view.scrollTo(scrollLeft, scrollTop);
}

function parse(text: string, names: string[]): SVGSVGElement | undefined {
  const svg = new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('svg');
  for (const room of svg?.querySelectorAll<SVGGElement>('.room') ?? []) {
    room.tabIndex = 0;
    room.role = 'button';
    room.ariaLabel = names[Number(room.dataset.room)] ?? null;
  }
  // As an image, it would hide its rooms from screen readers.
  svg?.setAttribute('role', 'group');
  return svg ?? undefined;
}

function fittedZoom(): number {
  if (!picture) return 1;
  return Math.min(1, view.offsetWidth / picture.width, view.offsetHeight / picture.height);
}

function resize(): void {
  const scale = zoom ?? fittedZoom();
  picture?.svg.setAttribute('width', String(Math.floor(picture.width * scale)));
  picture?.svg.setAttribute('height', String(Math.floor(picture.height * scale)));
}

/** Keeps the point of the view at `x`, `y` where it is. */
function zoomBy(factor: number, x = view.clientWidth / 2, y = view.clientHeight / 2): void {
  const before = zoom ?? fittedZoom();
  zoom = Math.min(MAX_ZOOM, Math.max(fittedZoom() / 2, before * factor));
  const left = ((view.scrollLeft + x) * zoom) / before - x;
  const top = ((view.scrollTop + y) * zoom) / before - y;
  resize();
  view.scrollTo(left, top);
}

function pick({ target }: Event): void {
  const room = target instanceof Element && target.closest<SVGGElement>('.room');
  if (room) extension.postMessage({ type: 'reveal', room: Number(room.dataset.room) });
}

element('zoom-in').addEventListener('click', () => zoomBy(STEP));
element('zoom-out').addEventListener('click', () => zoomBy(1 / STEP));
element('fit').addEventListener('click', () => {
  zoom = undefined;
  resize();
});
view.addEventListener('click', pick);
view.addEventListener('keydown', (event) => {
  if (event.key === 'Enter') pick(event);
});
view.addEventListener('wheel', (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(STEP ** (-event.deltaY / 100), event.clientX, event.clientY - view.offsetTop);
});
window.addEventListener('resize', resize);
window.addEventListener('message', (event: MessageEvent<ToPage>) => show(event.data));
extension.postMessage({ type: 'ready' });
