/* global window, document, MutationObserver, requestAnimationFrame */

// A message that is posted in an animation frame arrives once that frame has been painted.
const painted = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(0);
    }),
  );

const shown = (selector, pattern, timeout = 60_000) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} never showed ${pattern}.`)), timeout);
    const observer = new MutationObserver(() => {
      const element = document.querySelector(selector);
      if (!element || !new RegExp(pattern).test(element.textContent)) return;
      observer.disconnect();
      resolve(painted());
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });

/** Taps whichever of the first two skills was not rolled last, so that an earlier result cannot count. */
async function startAndRoll() {
  const skill = await shown('button.roll', '');
  const index = Number(document.querySelector('ts-latest-roll').textContent.includes('Skill 100'));
  const result = shown('ts-latest-roll', `Skill ${100 + index}`);
  document.querySelectorAll('button.roll')[index].click();
  return { skill, result: await result };
}

// This begins before the page's own scripts, since a call from the benchmark could come too late.
const started = window.location.hash === '#timed-start' && startAndRoll();

window.stopwatch = {
  startAndRoll: () => started,

  async fromTap(awaited) {
    let start;
    document.addEventListener('touchend', ({ timeStamp }) => (start = timeStamp), { once: true });
    const laps = Object.entries(awaited).map(async ([name, what]) => [name, (await shown(...what)) - start]);
    return Object.fromEntries(await Promise.all(laps));
  },
};
