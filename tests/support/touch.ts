import type { Locator, Page } from '@playwright/test';

/** Turns the page into a phone's: narrow, and with a finger for its only pointer. */
export async function asPhone(page: Page) {
  const session = await page.context().newCDPSession(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
  await page.reload();
  /** Lifts the finger once `held` has ended. */
  return async (target: Locator, held?: () => Promise<void>) => {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await held?.();
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
}
