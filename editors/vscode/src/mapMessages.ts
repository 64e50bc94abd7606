// What the extension and the map's page say to each other.

export type ToPage = { svg: string; names: string[] } | { notice: string };

export type FromPage = { type: 'ready' } | { type: 'reveal'; room: number };
