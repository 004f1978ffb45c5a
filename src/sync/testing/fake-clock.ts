export class FakeClock {
  private now = 0;
  private readonly timers = new Set();

  after(delay, run) {
    const timer = { at: this.now + delay, run };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** The milliseconds left on each timer. */
  get delays() {
    return [...this.timers].map(({ at }) => at - this.now);
  }

  advance(time) {
    this.now += time;
    for (const timer of [...this.timers].filter(({ at }) => at <= this.now)) {
      this.timers.delete(timer);
      timer.run();
    }
  }
}
