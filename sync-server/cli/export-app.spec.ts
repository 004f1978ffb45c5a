import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { exportApp } from './export-app.js';

describe('exporting the app', () => {
  let folder, appFiles, site;
  const read = (name) => readFileSync(join(site, name), 'utf8');

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-'));
    [appFiles, site] = [join(folder, 'app'), join(folder, 'new/site')];
    const hashTable = { '/index.html': 'old', '/main.js': 'same' };
    const manifest = { index: '/index.html', assetGroups: [{ urls: Object.keys(hashTable) }], hashTable };
    mkdirSync(appFiles);
    writeFileSync(join(appFiles, 'index.html'), '<head><base href="/"/></head>');
    writeFileSync(join(appFiles, 'ngsw.json'), JSON.stringify(manifest));
    for (const name of ['main.js', 'main.js.br']) writeFileSync(join(appFiles, name), '');
  });

  afterEach(() => rmSync(folder, { recursive: true }));

  it('writes files that name no path, and the server', async () => {
    await exportApp(site, { appFiles, server: 'https://sync.example/a&b?c' });
    expect(readdirSync(site).sort()).toEqual(['404.html', 'index.html', 'join', 'main.js', 'ngsw.json']);
    expect(read('index.html')).toContain('"tableside-server" content="https://sync.example/a&amp;b/"');
    const hash = createHash('sha1').update(read('index.html')).digest('hex');
    expect(JSON.parse(read('ngsw.json'))).toEqual({
      index: './index.html',
      assetGroups: [{ urls: ['./index.html', './main.js'] }],
      hashTable: { './index.html': hash, './main.js': 'same' },
    });
  });

  it('finds its folder from every address of the app', async () => {
    await exportApp(site, { appFiles });
    const script = /<script>(.*)<\/script>/.exec(read('404.html'))[1];
    for (const home of ['/', '/games/dice/', '/campaign/', '/rejoin/']) {
      for (const page of ['', 'index.html', 'join', 'join/', 'restore', `campaign/${'a'.repeat(32)}/roll`]) {
        const base = { href: '' };
        const location = { origin: 'https://host', pathname: home + page };
        runInNewContext(script, { location, document: { querySelector: () => base } });
        expect(base.href).withContext(location.pathname).toBe(`https://host${home}`);
      }
    }
  });

  it('overwrites nothing, and warns of a server without https', async () => {
    expect(await exportApp(site, { appFiles, server: 'http://10.0.0.2/' })).toContain('needs https too');
    await expectAsync(exportApp(site, { appFiles })).toBeRejectedWithError(/it is not empty/);
    expect(read('index.html')).toContain('10.0.0.2');
  });
});
