import { guardFetch, MANIFEST_TIMEOUT } from './guard-fetch.js';

describe('the fetch of the service worker', () => {
  const SCOPE = 'https://table.example/dice/';
  const CHECK = `${SCOPE}ngsw.json?ngsw-cache-bust=0.5`;
  const MANIFEST = { configVersion: 1, index: './i.html', assetGroups: [], hashTable: { './i.html': 'a' } };
  const json = (value, status = 200) => new Response(JSON.stringify(value), { status });
  const ask = (url, answer) => guardFetch(async (request) => answer(request), SCOPE)(new Request(url));

  it('passes a manifest on', async () => {
    expect(await (await ask(CHECK, () => json(MANIFEST))).json()).toEqual(MANIFEST);
  });

  const WRONG_ANSWERS = {
    'a 404': () => json(MANIFEST, 404),
    'a page': () => new Response('<h1>Log in</h1>'),
    null: () => json(null),
    'another version of the format': () => json({ ...MANIFEST, configVersion: 2 }),
    'a manifest without its page': () => json({ ...MANIFEST, hashTable: {} }),
    'a failure': () => Promise.reject(new TypeError('Failed to fetch')),
  };
  for (const [name, answer] of Object.entries(WRONG_ANSWERS))
    it(`takes ${name} for being offline`, async () => expect((await ask(CHECK, answer)).status).toBe(504));

  it('gives up on a manifest that never arrives', async () => {
    const hang = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));
    let answer;
    jasmine.clock().withMock(() => {
      answer = ask(CHECK, hang);
      jasmine.clock().tick(MANIFEST_TIMEOUT);
    });
    expect((await answer).status).toBe(504);
  });

  it('believes that a file is gone only from a server that has the manifest', async () => {
    const notFound = () => json('', 404);
    const ours = ({ url }) => (url.endsWith('ngsw.json') ? json(MANIFEST) : notFound());
    expect((await ask(`${SCOPE}main.js`, ours)).status).toBe(404);
    expect((await ask(`${SCOPE}main.js`, notFound)).status).toBe(504);
    expect((await ask('https://other.example/main.js', notFound)).status).toBe(404);
  });
});
