import { attempt, fail, unwrap, type Failure, type Result } from '../result.js';
import { withAdvantage } from './advantage.js';
import { readCriticalRange } from './critical-range.js';
import type { Sides } from './die.js';
import { checkDiceTerm, checkExpression, MAX_BRACKETS, MAX_LENGTH } from './limits.js';
import { addendsOf, isPlain, type Expression } from './notation-tree.js';
import { parseDiceRules } from './parse-dice-rules.js';
import { takeLastWords, takeWordsBetweenTerms, type Words } from './parse-words.js';
import { printNotation } from './print-notation.js';
import { Scanner } from './scanner.js';

export interface Notation {
  readonly root: Expression;
  /** The expression's canonical spelling. */
  readonly text: string;
  readonly label?: string;
}

const COMMANDS = ['/roll', '/r', '!roll', '!r'];

export function refuseLongText(text: string): Failure | undefined {
  if (text.length <= MAX_LENGTH) return undefined;
  return fail('expression-too-large', `An expression can have at most ${MAX_LENGTH} characters.`);
}

export function parseNotation(text: string): Result<Notation> {
  return refuseLongText(text) ?? attempt(() => parseAll(new Parser(text)));
}

/** A scanner that also remembers what the words and the dice so far have asked for. */
class Parser extends Scanner implements Words {
  advantage = false;
  disadvantage = false;
  labelsTerms = false;
  /** Few expressions count successes, so the others are spared the search for a critical range. */
  countsSuccesses = false;
}

function parseAll(scanner: Parser): Notation {
  scanner.skipSpaces();
  if (scanner.afterNext === 'r') scanner.takeAny(COMMANDS);
  let root = parseSum(scanner, 0);
  if (root.kind !== 'dice' && scanner.countsSuccesses)
    root = readCriticalRange(root, scanner.text.slice(0, scanner.position));
  const wordsStart = scanner.position;
  let label: string | undefined;
  if (!scanner.isAtEnd) {
    const last = takeLastWords(scanner, scanner);
    const labelled = scanner.labelsTerms && last.label ? withLastLabel(root, last.label) : undefined;
    root = labelled ?? root;
    label = `${labelled ? '' : last.label} ${last.note}`.trim() || undefined;
  }
  if (scanner.advantage || scanner.disadvantage)
    root =
      withAdvantage(root, scanner) ?? scanner.refuse('Advantage and disadvantage need one d20', wordsStart);
  const text = printNotation(root);
  unwrap(checkExpression(root, text));
  return { root, text, label };
}

function withLastLabel(root: Expression, label: string): Expression | undefined {
  if (!('right' in root) || 'right' in root.right || root.right.kind === 'negation') return undefined;
  return root.right.label || label.includes(']') ? undefined : { ...root, right: { ...root.right, label } };
}

function parseSum(scanner: Parser, depth: number): Expression {
  let left = parseProduct(scanner, depth);
  for (let kind = takeSign(scanner); kind; kind = takeSign(scanner))
    left = { kind, left, right: parseProduct(scanner, depth) };
  return left;
}

function takeSign(scanner: Scanner): '+' | '-' | undefined {
  if (scanner.isAtEnd) return undefined;
  if (scanner.take('+')) return '+';
  if (scanner.take('-')) return '-';
  const [word] = scanner.match(/^(plus|minus)(?=\s+[dw]?[\d%])/i) ?? [];
  if (!word) return undefined;
  scanner.skip(word.length);
  return word.toLowerCase() === 'plus' ? '+' : '-';
}

function parseProduct(scanner: Parser, depth: number): Expression {
  let left = parseFactor(scanner, depth);
  for (let kind = scanner.next; kind === '*' || kind === '/'; kind = scanner.next) {
    scanner.skip(1);
    left = { kind, left, right: parseFactor(scanner, depth) };
  }
  return left;
}

function parseFactor(scanner: Parser, depth: number): Expression {
  scanner.skipSpaces();
  if (scanner.take('-')) return { kind: 'negation', inner: parseFactor(scanner, depth) };
  const first = scanner.next;
  let node =
    first === '('
      ? parseBrackets(scanner, depth + 1)
      : first === 'f' && scanner.takeAny(['floor'])
        ? parseFloor(scanner, depth + 1)
        : parseDiceOrNumber(scanner);
  // Most terms end here, and are spared the slower tests for an average or a label.
  if (scanner.isAtEnd || scanner.next === '+' || scanner.next === '-') return node;
  if (node.kind === 'number' && scanner.next <= ' ' && scanner.match(/^\s+\(\s*\d*[dw]\d/i))
    node = parseAfterAverage(scanner, node.value, depth + 1);
  scanner.skipSpaces();
  const label =
    takeLabel(scanner) ?? (scanner.next > '9' ? takeWordsBetweenTerms(scanner, scanner) : undefined);
  scanner.skipSpaces();
  return label ? { ...node, label } : node;
}

/** Every division already rounds down, so `floor` is right only around one division that comes last. */
function parseFloor(scanner: Parser, depth: number): Labelled {
  const start = scanner.position;
  if (scanner.next !== '(') scanner.refuse('Expected an opening bracket');
  const node = parseBrackets(scanner, depth);
  const divisions =
    printNotation(node)
      .replace(/\[.*?\]/g, '')
      .split('/').length - 1;
  if (divisions > Number(node.inner.kind === '/'))
    scanner.refuse('Here each division rounds down by itself, so leave out floor', start);
  return node;
}

/** A stat block prints the average before the dice, as in `10 (2d6 + 3)`. Any other number may be a factor. */
function parseAfterAverage(scanner: Parser, average: number, depth: number): Labelled {
  scanner.skipSpaces();
  const start = scanner.position;
  const node = parseBrackets(scanner, depth);
  const means = addendsOf(node).map(({ sign, node: each }) => {
    if (each.kind === 'number') return sign * each.value;
    return each.kind === 'dice' && isPlain(each) ? (sign * each.count * (Number(each.sides) + 1)) / 2 : NaN;
  });
  if (Math.floor(means.reduce((sum, mean) => sum + mean)) === average) return node;
  return scanner.refuse(
    `${average} is not the average of these dice. Leave it out, or multiply with *,`,
    start,
  );
}

type Labelled = Extract<Expression, { kind: 'dice' | 'number' | 'brackets' }>;

function parseBrackets(scanner: Parser, depth: number): Extract<Expression, { kind: 'brackets' }> {
  if (depth > MAX_BRACKETS) {
    scanner.refuse(`More than ${MAX_BRACKETS} levels of brackets`, scanner.position, 'expression-too-large');
  }
  scanner.take('(');
  const inner = parseSum(scanner, depth);
  if (!scanner.take(')')) scanner.refuse('Expected a closing bracket');
  return { kind: 'brackets', inner };
}

function parseDiceOrNumber(scanner: Parser): Labelled {
  const start = scanner.position;
  const count = scanner.takeNumber();
  // Further on, as in `1d20+5 d4`, the space more likely stands for a forgotten sign.
  if (scanner.next === ' ' && !/\d/.test(scanner.text.slice(0, start)) && scanner.match(/^ +[dw][\d%]/i))
    scanner.skipSpaces();
  if (!scanner.take('d') && !scanner.take('w')) {
    return { kind: 'number', value: count ?? scanner.refuse('Expected dice or a number') };
  }
  const sides = parseSides(scanner);
  const term = parseDiceRules(scanner, count ?? 1, sides);
  if (term.success) scanner.countsSuccesses = true;
  const checked = checkDiceTerm(term);
  return checked.ok ? term : scanner.refuse(checked.error.message, start, checked.error.code);
}

function parseSides(scanner: Scanner): Sides {
  if (scanner.take('%')) return 100;
  return scanner.take('f') ? 'F' : scanner.needNumber('the number of sides');
}

function takeLabel(scanner: Scanner): string | undefined {
  const start = scanner.position;
  if (!scanner.take('[')) return undefined;
  const end = scanner.text.indexOf(']', start);
  if (end < 0) scanner.refuse('This label has no closing ]', start);
  scanner.moveTo(end + 1);
  return scanner.text.slice(start + 1, end).trim();
}
