import { setTimeout } from 'node:timers/promises';

/** Long enough for a loaded machine. Only a failing test waits this long. */
export const WAIT_MS = Number(process.env.BARROW_WAIT_MS ?? 60_000);

/** Repeats a check until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + WAIT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(20);
    }
  }
}
