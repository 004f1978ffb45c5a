import { looseName } from '../../changes/names.js';

export interface Searchable {
  readonly name: string;
  readonly type?: string;
  readonly challenge?: string;
}

const MAX_SEARCH_LENGTH = 200;
const RATING = String.raw`(\d{1,3}(?:[/.]\d{1,3})?)`;

/** Such as "cr 1/4", "cr 2-5", "cr 10+" or a bare number. */
const CHALLENGE = new RegExp(String.raw`(?:^| )(cr ?|level ?)?${RATING}(?: ?[-–] ?${RATING}|(\+))?(?= |$)`);

interface Indexed<T> {
  readonly creature: T;
  readonly name: string;
  readonly type: string;
  readonly rating: number;
}

/** Finds creatures by words of their name or type and by challenge rating. It is built once for many searches. */
export class CreatureSearch<T extends Searchable> {
  private readonly all: readonly Indexed<T>[];

  /** Creatures of one name keep the order in which they are given. */
  constructor(creatures: readonly T[]) {
    const { compare } = new Intl.Collator();
    this.all = creatures
      .map((creature) => ({
        creature,
        name: looseName(creature.name),
        type: looseName(creature.type ?? ''),
        rating: ratingOf(creature.challenge),
      }))
      .sort((a, b) => compare(a.name, b.name));
  }

  named(name: string): T | undefined {
    const wanted = tidied(name);
    return this.all.find((each) => each.name === wanted)?.creature;
  }

  /** The exact name comes first, then names that begin with the words, names that have them, and types. */
  find(search: string): T[] {
    const whole = tidied(search);
    const [rating = '', prefix, from, to = from, orMore] = CHALLENGE.exec(whole) ?? [];
    const [lowest, highest] = [ratingOf(from), orMore ? Infinity : ratingOf(to)];
    // A search that ends in "cr" is about to name a rating, unless that is all of it.
    const rest = whole.replace(rating, '').replace(/ cr$/, '').trim();
    const words = rest.split(' ');
    const ranks: T[][] = [[], [], [], []];
    for (const { creature, name, type, rating: own } of this.all) {
      const isRated = !rating || (own >= lowest && own <= highest);
      const isNumberInName =
        !prefix && rating !== '' && whole.split(' ').every((word) => name.includes(word));
      if (!isNumberInName && !(isRated && words.every((word) => name.includes(word) || type.includes(word))))
        continue;
      const isInName = words.every((word) => name.includes(word));
      ranks[name === rest || name === whole ? 0 : name.startsWith(rest) ? 1 : isInName ? 2 : 3]?.push(
        creature,
      );
    }
    return ranks.flat();
  }
}

function tidied(search: string): string {
  return looseName(search.slice(0, MAX_SEARCH_LENGTH)).replace(/\s+/g, ' ');
}

function ratingOf(challenge = ''): number {
  const [top = '', bottom = '1'] = challenge.split('/');
  return parseFloat(top) / parseFloat(bottom);
}
