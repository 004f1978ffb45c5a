import { createServer } from 'node:http';
import { srdSource } from '../import/credit.js';
import { apiCreature, apiPage, numberedCreatures } from '../testing/open5e.js';
import { downloadPages } from './open5e-api.js';

describe('a download from Open5e', () => {
  const CREATURES = numberedCreatures(120);
  let server, origin, asked, pauses, answer, stopper;

  beforeEach(async () => {
    [asked, pauses, stopper] = [[], [], new AbortController()];
    answer = (page) => page;
    server = createServer((request, response) => {
      asked.push(request.url);
      const reply = answer(apiPage(origin + request.url, CREATURES), response);
      if (typeof reply === 'number') response.writeHead(reply, { location: '/elsewhere' }).end();
      else if (reply) response.end(typeof reply === 'string' ? reply : JSON.stringify(reply));
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    origin = `http://127.0.0.1:${server.address().port}`;
  });

  afterEach(() => server.close().closeAllConnections());

  async function download(from?, timeout?) {
    const [pages, pause] = [[], async (time) => void pauses.push(time)];
    const connection = { origin, signal: stopper.signal, pause, timeout };
    try {
      for await (const page of downloadPages(srdSource('2024'), from, connection)) pages.push(page);
      return { pages };
    } catch (error) {
      return { pages, ...error.failure.error };
    }
  }

  it('follows the pages of one edition, and says how far it is', async () => {
    const { pages, code } = await download();
    expect(code).toBeUndefined();
    expect(asked[0]).toBe('/v2/creatures/?document__key=srd-2024&limit=50&ngsw-bypass=');
    expect(
      pages.map(({ creatures, bookmark }) => [creatures.length, bookmark?.done, bookmark?.total]),
    ).toEqual([
      [50, 50, 120],
      [50, 100, 120],
      [20, undefined, undefined],
    ]);
    expect(pages[2].creatures[19].entry).toEqual(
      jasmine.objectContaining({ id: 'srd-2024/newt-120', challenge: '1/4', source: srdSource('2024') }),
    );
  });

  it('tries a page again after an error, a cut-off answer or silence', async () => {
    const troubles = [429, '{"results": [', null];
    answer = (page) => (troubles.length > 0 ? troubles.shift() : page);
    const { pages } = await download(undefined, 1000);
    expect([pages.length, pauses]).toEqual([3, [1000, 3000, 8000]]);
  });

  it('gives up after four tries, and goes on from its bookmark later', async () => {
    answer = (page) => (asked.length > 1 ? 503 : page);
    const { pages, message } = await download();
    expect([pages.length, asked.length, message]).toEqual([1, 5, 'Open5e answered with error 503.']);
    answer = (page) => page;
    const rest = (await download(pages[0].bookmark)).pages;
    expect([rest.length, rest[0].creatures[0].entry.name, rest[0].bookmark.done]).toEqual([
      2,
      'Newt 51',
      100,
    ]);
  });

  it('warns of a bad creature and keeps the others', async () => {
    answer = () => ({ results: [null, apiCreature(' '), apiCreature('Eel')] });
    const [{ creatures, warnings }] = (await download()).pages;
    expect(creatures.map(({ entry }) => entry.id)).toEqual(['srd-2024/eel']);
    expect(warnings).toEqual([/^Entry 1: It is not/, /^Entry 2: It has no name/].map(jasmine.stringMatching));
  });

  it('follows no link or redirect that leads away', async () => {
    // The other name is the same stand-in, which would show in its list of requests.
    for (const next of [origin.replace('127.0.0.1', 'localhost'), origin.replace('//', '//ann@')]) {
      answer = (page) => ({ ...page, next });
      expect((await download()).code).toBe('another-host');
    }
    expect(asked.length).toBe(2);
    answer = () => 302;
    expect((await download()).message).toContain('did not answer');
    expect(asked).not.toContain('/elsewhere');
  });

  const REFUSALS = {
    'error 404': () => 404,
    'was not a list': () => '<html>',
    'no creatures for that edition': () => ({ results: [] }),
    'cannot be read': (page) => ({ ...page, next: 'http://[' }),
    'do not come to an end': (page) => ({ ...page, next: '/again' }),
    'pages do not come': () => ({ results: [1], next: `/page-${asked.length}` }),
    'page of more than 5 MB': () => ' '.repeat(6 * 1024 * 1024),
    'more than 5000 creatures': () => ({ results: Array(5001).fill(1) }),
    'or 30 MB': () => ({ results: [1], next: `/page-${asked.length}`, padding: 'x'.repeat(4_600_000) }),
  };
  for (const [cause, reply] of Object.entries(REFUSALS))
    it(`ends with “${cause}”`, async () => {
      answer = reply;
      expect((await download()).message).toContain(cause);
    }, 20_000);

  it('can be stopped in the middle of a page, or before one', async () => {
    answer = () => void stopper.abort();
    expect([(await download()).code, (await download()).code, asked.length, pauses]).toEqual([
      'stopped',
      'stopped',
      1,
      [],
    ]);
  });
});
