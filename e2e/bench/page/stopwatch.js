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

window.stopwatch = {
  firstSkill: window.location.pathname.endsWith('/roll') && shown('button.roll', '').catch(String),

  async fromTap(awaited) {
    let start;
    document.addEventListener('touchend', ({ timeStamp }) => (start = timeStamp), { once: true });
    const laps = Object.entries(awaited).map(async ([name, what]) => [name, (await shown(...what)) - start]);
    return Object.fromEntries(await Promise.all(laps));
  },
};
