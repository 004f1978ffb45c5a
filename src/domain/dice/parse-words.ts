import type { Edge } from './advantage.js';
import { withPlainMinus, type Scanner } from './scanner.js';

export interface Words extends Edge {
  readonly label?: string;
}

const NO_WORDS: Words = { advantage: false, disadvantage: false };

// A stray "5", "+2", "d6" or "kh3" is far more likely a typo than a label.
const LOOKS_LIKE_NOTATION =
  /^[^\p{L}\p{Extended_Pictographic}"'“‘]|[+*]|[-/](\d|[dw][\d%])|^(d%|df|!|(k[hl]?|[dp][hl]|d|w|e|x|r[ro]?|min?|max?|cs|f|oe)([\d<>=]|$))/iu;

/** Reads what follows the dice: `adv`, `dis`, words of a label and a `#` note. */
export function parseWords(scanner: Scanner): Words {
  if (scanner.isAtEnd) return NO_WORDS;
  const [plain = '', ...note] = scanner.text.slice(scanner.position).split('#');
  const label: string[] = [];
  let advantage = false;
  let disadvantage = false;
  for (const { 0: word, index } of plain.matchAll(/\S+/g)) {
    const position = scanner.position + index;
    if (/\S/.test(scanner.text.charAt(position - 1))) scanner.refuse('Cannot read the dice', position);
    if (/^adv(antage)?[,.;:!]?$/i.test(word)) advantage = true;
    else if (/^dis(adv(antage)?)?[,.;:!]?$/i.test(word)) disadvantage = true;
    else if (!LOOKS_LIKE_NOTATION.test(withPlainMinus(word))) label.push(word);
    else scanner.refuse('Expected + - * /, or # before a note,', position);
  }
  const text = [...label, note.join('#').trim()].join(' ').trim();
  return { advantage, disadvantage, ...(text && { label: text }) };
}
