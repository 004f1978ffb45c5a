import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { changeSchema, checkIntegrity, compareChanges, sealChange } from '../changes/change.js';
import { canonicalJson } from '../changes/hash.js';
import { CLOCK_CEILING, nextStamp } from '../changes/stamp.js';
import { parseChange } from '../changes/versions.js';
import { altered } from '../testing/replica.js';
import { codeOf, SEEDED, valueOf } from '../testing/results.js';
import { KINDS, readChange } from './kinds.js';
import { campaignIdOf, deviceIdOf, inviteIdOf } from './roster/ids.js';

const content = {
  type: 'character.created',
  version: 1,
  payload: { owner: 'm', name: 'Ærin' },
  stamp: 5,
  campaign: 'c',
  entity: 'e',
  author: 'm',
  audience: 'all',
  action: 'a',
};
const change = sealChange(content);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('a change', () => {
  it('has the hash of its canonical JSON as its id, in every version', () => {
    const text =
      '{"action":"a","audience":"all","author":"m","campaign":"c","entity":"e","payload":{"name":"Ærin","owner":"m"},"stamp":5,"type":"character.created","version":1}';
    expect(change.id).toBe(sha256(text).slice(0, 40));
  });

  it('is written the same whatever the order of its keys', () => {
    const plainly = (value) => {
      if (Array.isArray(value)) return `[${value.map(plainly)}]`;
      if (typeof value !== 'object' || value === null) return JSON.stringify(value);
      return `{${Object.keys(value)
        .sort()
        .map((key) => `${JSON.stringify(key)}:${plainly(value[key])}`)}}`;
    };
    const keyed = fc.dictionary(fc.constantFrom('', '9', '10', 'a', 'B', '__proto__'), fc.jsonValue());
    const holds = (value) =>
      [value, JSON.parse(plainly(value))].every((each) => canonicalJson(each) === plainly(value));
    expect(() => fc.assert(fc.property(fc.oneof(fc.jsonValue(), keyed), holds), SEEDED)).not.toThrow();
  });

  it('names campaigns, devices and invites by hashes that never change', () => {
    expect([campaignIdOf('k'), deviceIdOf('k'), inviteIdOf('k')]).toEqual([
      sha256('campaign:k').slice(0, 32),
      sha256('device:k').slice(0, 40),
      sha256('invite:k').slice(0, 40),
    ]);
  });

  it('keeps its id through JSON and the wire schema, whatever its payload holds', () => {
    const odd = altered(change, { payload: { gone: undefined, list: [null, -0, '\ud800\0'], 10: 1, 9: 2 } });
    expect(checkIntegrity(changeSchema.parse(JSON.parse(JSON.stringify(odd))))).toBeUndefined();
  });

  it('is unsound when altered, too deep or too large', () => {
    expect(codeOf(checkIntegrity({ ...change, author: 'other' }))).toBe('invalid-change');
    const deep = JSON.parse(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`);
    expect(codeOf(checkIntegrity({ ...change, payload: deep }))).toBe('change-too-large');
    expect(codeOf(checkIntegrity(altered(change, { payload: { text: 'é'.repeat(140_000) } })))).toBe(
      'change-too-large',
    );
  });

  it('is ordered by stamp, then id', () => {
    const list = [
      { stamp: 2, id: 'a' },
      { stamp: 1, id: 'c' },
      { stamp: 1, id: 'b' },
    ];
    expect(list.sort(compareChanges).map(({ id }) => id)).toEqual(['b', 'c', 'a']);
  });
});

describe('reading a change', () => {
  const upgrades = [
    { type: 'character.created', upgrade: ({ title, ...rest }) => ({ ...rest, called: title }) },
    { type: 'skill.created', upgrade: () => ({}) },
    { type: 'character.created', upgrade: ({ called, ...rest }) => ({ ...rest, name: called }) },
  ];

  it('runs the upgrades that its version lacks, in order', () => {
    for (const [version, key] of [
      [1, 'title'],
      [2, 'called'],
      [3, 'name'],
    ]) {
      expect(
        valueOf(
          parseChange(
            { ...change, version, payload: { owner: 'm', [key]: 'Bo' } },
            KINDS.character.types,
            upgrades,
          ),
        ).payload,
      ).toEqual({ owner: 'm', name: 'Bo' });
    }
  });

  it('tells a later version from a malformed change', () => {
    expect(codeOf(readChange({ ...change, version: 2 }))).toBe('newer-change');
    expect(codeOf(readChange({ ...change, type: 'character.ascended' }))).toBe('newer-change');
    expect(readChange({ ...change, payload: { owner: 'm', name: ' x', extra: 1 } }).error.message).toBe(
      'This character.created change has invalid name, fields.',
    );
  });
});

describe('a stamp', () => {
  const stamps = { all: 50, gm: 90, 'member:ann': 70 };

  it('is the clock, unless that is behind', () => {
    expect([nextStamp(stamps, 'all', 60), nextStamp(stamps, 'all', 10), nextStamp({}, 'all', -5)]).toEqual([
      60, 51, 1,
    ]);
  });

  it('betrays nothing that its audience cannot read', () => {
    expect(
      ['all', 'member:bo', 'member:ann', 'gm'].map((audience) => nextStamp(stamps, audience, 0)),
    ).toEqual([51, 51, 71, 91]);
  });

  it('leaves room above any clock', () => expect(nextStamp({}, 'all', 8.64e15)).toBe(CLOCK_CEILING));
});
