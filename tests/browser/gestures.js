// Real touches, sent as the screen would send them.

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };

/** A point of an element, as shares of its width and height. */
export async function pointOn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** Puts a finger down, and gives what moves and lifts it. */
export async function touch(page, start) {
  const screen = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  let at = start;
  await send("touchStart", at);
  return {
    async moveBy(across, down, steps = 8) {
      for (let step = 0; step < steps; step++) await send("touchMove", (at = { x: at.x + across / steps, y: at.y + down / steps }));
    },
    lift: () => send("touchEnd"),
  };
}

export async function swipe(page, start, across, down) {
  const finger = await touch(page, start);
  await finger.moveBy(across, down);
  await finger.lift();
}

/** The taps carry their own times, so that a busy machine cannot part them. */
export async function doubleTap(page, point) {
  const screen = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const [step, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: step % 2 ? [] : [point], timestamp: now + 0.06 * step });
  }
}

/** Whether the element is what a reader sees at its own middle. */
export const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  });

export const centre = (locator) => locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
