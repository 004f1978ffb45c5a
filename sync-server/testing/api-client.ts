import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import { apiTokenOf, makeApiToken } from '../../src/domain/campaign/roster/token-commands.js';

/** A test client for one campaign's HTTP API. Requests resolve to `{status, body, bytes, headers}`. */
export class ApiClient {
  constructor(
    readonly table,
    readonly campaign?,
    readonly token?,
  ) {}

  static async found(table, ruleset = 'rolemaster') {
    const { body } = await new ApiClient(table).post('/campaigns', {
      name: 'Campaign',
      ruleset,
      gmName: 'GM',
    });
    return new ApiClient(table, body.id, body.token);
  }

  /** A client with a new API token, which works once `device` has synced. */
  static madeBy(table, device, word, choices?) {
    const key = word.padEnd(32, '-');
    device.run(
      makeApiToken(key, word, { via: deviceIdOf(device.membership.token), onlooker: false, ...choices }),
    );
    return new ApiClient(table, device.campaign, apiTokenOf(device.actor.id, key));
  }

  /** A path without a leading slash is relative to the campaign. */
  async send(method, path, payload?, headers = {}) {
    // Advance the clock, since entities created in the same millisecond have no defined order.
    this.table.now++;
    const url = path.startsWith('/') ? path : `/campaigns/${this.campaign}${path && '/'}${path}`;
    const reply = await this.table.app.inject({
      method,
      url: `/api/v1${url}`,
      payload,
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...headers },
    });
    const body = reply.body ? reply.json() : undefined;
    return { status: reply.statusCode, body, bytes: reply.rawPayload.length, headers: reply.headers };
  }

  get = (path = '') => this.send('GET', path);
  post = (path, body, headers?) => this.send('POST', path, body, headers);
  put = (path, body, headers?) => this.send('PUT', path, body, headers);
  patch = (path, body) => this.send('PATCH', path, body);
  delete = (path) => this.send('DELETE', path);

  /** Posts and returns the reply's body. Throws unless the status is 201. */
  async make(path, request) {
    const { status, body } = await this.post(path, request);
    if (status !== 201) throw new Error(`${status} ${JSON.stringify(body)}`);
    return body;
  }

  async items(path) {
    return (await this.get(path)).body.items;
  }

  async invite(name, role = 'player') {
    const { code } = await this.make('invites', { role });
    const { campaignId, token } = await new ApiClient(this.table).make('/joins', { code, name });
    return new ApiClient(this.table, campaignId, token);
  }
}

/** A reply's status and error code, such as `404 not-found`. */
export async function refusalOf(answer) {
  const { status, body } = await answer;
  return `${status} ${body?.error?.code}`;
}
