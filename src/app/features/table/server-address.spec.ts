import { readServerAddress } from './server-address.js';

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
