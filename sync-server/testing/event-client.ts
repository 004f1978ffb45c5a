import { once } from 'node:events';
import { get } from 'node:http';

/** Reads an event stream over a real socket on loopback. */
export class EventClient {
  /** Everything that has been received, comments included. */
  text = '';
  private taken = 0;
  private onData = () => undefined;

  private constructor(readonly response) {
    response.setEncoding('utf8').on('error', () => undefined);
    response.on('data', (chunk) => ((this.text += chunk), this.onData()));
    response.on('close', () => this.onData());
  }

  /** Opens the stream of an `ApiClient`, and has its server listen if it does not yet. */
  static async open({ table: { app }, campaign, token }, headers = {}, query = '') {
    if (!app.server.listening) await app.listen({ port: 0, host: '127.0.0.1' });
    const url = `http://127.0.0.1:${app.server.address().port}/api/v1/campaigns/${campaign}/events${query}`;
    return EventClient.at(url, { ...(token && { authorization: `Bearer ${token}` }), ...headers });
  }

  static async at(url, headers) {
    return new EventClient((await once(get(url, { headers, agent: false }), 'response'))[0]);
  }

  get events() {
    return [...this.text.matchAll(/^event: (.*)\n(?:id: (.*)\n)?data: (.*)\n\n/gm)].map(
      ([, name, id, data]) => ({ name, id, data: JSON.parse(data) }),
    );
  }

  get lastId() {
    return this.events.findLast(({ id }) => id).id;
  }

  /** The events since the last call, up to the first that has this name and passes `test`. */
  async until(name, test = (_data) => true) {
    for (;;) {
      const waiting = this.events.slice(this.taken);
      const count = waiting.findIndex((event) => event.name === name && test(event.data)) + 1;
      this.taken += count;
      if (count > 0) return waiting.slice(0, count);
      if (this.response.closed) throw new Error(`The stream ended without “${name}”: ${this.text}`);
      await new Promise((resolve) => (this.onData = resolve));
    }
  }

  async next(name, test?) {
    return (await this.until(name, test)).at(-1).data;
  }

  /** The labels of the rolls since the last call, up to the one with this label. */
  async rollsUntil(label) {
    const events = await this.until('roll', ({ what }) => what === label);
    return events.flatMap(({ name, data }) => (name === 'roll' ? data.what : []));
  }

  async closed() {
    while (!this.response.closed) await new Promise((resolve) => (this.onData = resolve));
  }

  /** The status and error code of a stream that was refused, such as `401 invalid-token`. */
  async refusal() {
    if (this.response.statusCode === 200) return 'opened';
    await this.closed();
    return `${this.response.statusCode} ${JSON.parse(this.text).error.code}`;
  }
}
