/** A seeded random number generator and an event queue, in simulated time. */
export class Scheduler {
  now = Date.UTC(2030, 0, 1);
  private readonly queue = [];
  private state;

  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  /** A number in [0, 1), by xorshift. */
  random() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (Math.imul(this.state, 0x2545f491) >>> 0) / 2 ** 32;
  }

  chance = (share) => this.random() < share;
  below = (limit) => Math.floor(this.random() * limit);
  pick = (list) => list[this.below(list.length)];
  newId = (length = 21) => Array.from({ length }, () => this.pick('ghijklmnopqrstuvwxyz')).join('');
  sleep = (delay) => new Promise((resolve) => this.after(delay, resolve));

  after(delay, run) {
    const event = { at: this.now + delay, run };
    this.queue.splice(this.queue.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    return () => void (event.run = undefined);
  }

  /** Runs events in order, flushing promises after each, until `scenario` settles. */
  async play(scenario) {
    let isOver = false;
    const result = scenario().finally(() => (isOver = true));
    result.catch(() => undefined);
    for (let events = 0; ; events++) {
      await new Promise(setImmediate);
      if (isOver) return result;
      if (this.queue.length === 0 || events > 500_000) throw new Error('It hangs or never rests.');
      const { at, run } = this.queue.pop();
      this.now = at;
      run?.();
    }
  }
}
