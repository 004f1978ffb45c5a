import { isLoopback, readServerAddress } from './server-address.js';

describe('a typed server address', () => {
  const CASES = {
    ' Table.Example ': 'https://table.example/',
    'table.example:8443/play': 'https://table.example:8443/play/',
    'https://table.example/?from=chat#top': 'https://table.example/',
    'http://192.168.1.4:8080': 'insecure-address',
    'ftp://table.example': 'invalid-address',
    'me:secret@table.example': 'invalid-address',
    'my server': 'invalid-address',
    '': 'invalid-address',
  };
  for (const [text, expected] of Object.entries(CASES)) {
    it(`“${text}” is ${expected}`, () => {
      const read = readServerAddress(text, 'https:');
      expect(read.ok ? read.value : read.error.code).toBe(expected);
    });
  }
});

describe('an address of this machine', () => {
  const isLocal = (host: string) => isLoopback(`http://${host}:8080/join#code`);

  it('is known in every spelling', () => {
    for (const host of ['LocalHost', 'dice.localhost', '127.0.0.1', '127.1', '0.0.0.0', '[::1]', '[::]'])
      expect(isLocal(host)).withContext(host).toBeTrue();
  });

  it('is not one that phones can reach', () => {
    for (const host of ['192.168.1.4', 'localhost.example', '127.example', '[fd00::1]'])
      expect(isLocal(host)).withContext(host).toBeFalse();
  });
});
