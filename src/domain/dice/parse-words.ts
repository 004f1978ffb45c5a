import { withPlainMinus, type Scanner } from './scanner.js';

/** What the words in an expression have asked for so far. */
export interface Words {
  advantage: boolean;
  disadvantage: boolean;
  /** Whether a word between two terms has become a label, as in `1d8 slashing + 2d6 fire`. */
  labelsTerms: boolean;
}

// A stray "5", "+2", "d6", "kh3" or "t7" is far more likely a typo or another roller's rule than a label.
const LOOKS_LIKE_NOTATION =
  /^[^\p{L}\p{Extended_Pictographic}"'“‘]|[+*]|[-/](\d|[dw][\d%])|^(d%|df|!|(k[hl]?|[dp][hl]|d|w|e|x|r[ro]?|min?|max?|cs|f|oe[hl]?)([\d<>=]|$)|([a-z]{1,2}|ies|adv|dis)[<>=]*\d+$)/iu;

/** Words that change the total in some other roller. A ruleset's tray takes out those that it obeys. */
const RULE_WORDS = new RegExp(
  String.raw`(?<![\p{L}\d'’-])(${[
    'crits?|critical|open[- ]?ended|oe[hl]?|explod(e[sd]?|ing)|re-?roll(s|ed|ing)?|ie|ir|ea|eadv|gwf|elven accuracy|successes',
    String.raw`(keep|drop)( the)? (high\w*|low\w*|best|worst|one|two|three|four|five)`,
    'half|halved|wild (die|dice)|^wild$',
    '(doubled?|tripled?|twice|maximum|maximi[sz]ed)(?=( (damage|dice|die))?$)',
  ].join('|')})(?![\p{L}\d'’-])`,
  'iu',
);

/** Words that are followed by more dice. A number after words is refused, since "Sword +1" is a name. */
const BEFORE_MORE_DICE = /^\p{L}[\p{L} ,]*?(?=\s*(?:\+|\splus\s)\s*(?:\d+\s*\()?\s*\d*[dw][\d%])/iu;
const EDGE_BEFORE_SIGN = /^(adv|dis|(dis)?advantage|disadv)(?=\s*[-+]\s*[\dd])/i;

/** Reads the words between two terms, and returns those that label the first. */
export function takeWordsBetweenTerms(scanner: Scanner, words: Words): string | undefined {
  if (/\S/.test(scanner.text.charAt(scanner.position - 1)) || scanner.match(/^(plus|minus)\s/i))
    return undefined;
  // In `1d20+5 to hit + 1d8 damage` the words more likely part two rolls than name the terms of one.
  const isTest = /[dw]20(?!\d)/i.test(scanner.text.slice(0, scanner.position));
  const [found] = scanner.match(EDGE_BEFORE_SIGN) ?? (isTest ? null : scanner.match(BEFORE_MORE_DICE)) ?? [];
  if (!found) return undefined;
  const label = readWords(scanner, found, words).replace(/,$/, '');
  scanner.skip(found.length);
  words.labelsTerms ||= label !== '';
  return label;
}

/** Reads what follows the dice: `adv`, `dis`, the words of a label, and a `#` note. */
export function takeLastWords(scanner: Scanner, words: Words): { label: string; note: string } {
  const [plain = '', ...note] = scanner.text.slice(scanner.position).split('#');
  return { label: readWords(scanner, plain, words), note: note.join('#').trim() };
}

function readWords(scanner: Scanner, text: string, words: Words): string {
  const label: string[] = [];
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    const position = scanner.position + index;
    if (/\S/.test(scanner.text.charAt(position - 1))) scanner.refuse('Cannot read the dice', position);
    if (/^adv(antage)?[,.;:!]?$/i.test(word)) words.advantage = true;
    else if (/^dis(ad(v(antage)?)?)?[,.;:!]?$/i.test(word)) words.disadvantage = true;
    else if (!LOOKS_LIKE_NOTATION.test(withPlainMinus(word))) label.push(word);
    else scanner.refuse('Expected + - * /, or # before a note,', position);
  }
  const rule = RULE_WORDS.exec(text.trimEnd());
  if (rule)
    scanner.refuse(
      'Write that rule in dice notation, or put # before a note,',
      scanner.position + rule.index,
    );
  const isEdgeOnly = (words.advantage || words.disadvantage) && /^(with|at)$/i.test(label.join(' '));
  return isEdgeOnly ? '' : label.join(' ');
}
