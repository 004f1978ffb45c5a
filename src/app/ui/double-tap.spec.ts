import { ignoreDoubleTaps } from './double-tap.js';

describe('the guard against double taps', () => {
  let remove, button, clicks;

  beforeEach(() => {
    remove = ignoreDoubleTaps();
    button = document.body.appendChild(document.createElement('button'));
    clicks = 0;
    button.onclick = () => clicks++;
  });
  afterEach(() => [remove(), button.remove()]);

  /** Touches as Safari reports them, each with a `detail` of 1. */
  function touch(timeStamp, clientX = 0) {
    const press = new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch', clientX });
    button.dispatchEvent(Object.defineProperty(press, 'timeStamp', { value: timeStamp }));
    button.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
    return clicks;
  }

  it('ignores a second touch that is near in both time and place', () => {
    expect([touch(0), touch(150), touch(1000), touch(1400), touch(1500, 60)]).toEqual([1, 1, 2, 3, 4]);
  });

  it('lets the keyboard through, and every tap on a stepper', () => {
    touch(0);
    touch(100);
    button.click();
    button.dataset.repeatable = '';
    expect([clicks, touch(1000), touch(1100), touch(1200)]).toEqual([2, 3, 4, 5]);
  });
});
