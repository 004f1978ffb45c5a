import { attempt, fail, unwrap, type Failure, type Result } from '../result.js';
import { withAdvantage } from './advantage.js';
import type { Sides } from './die.js';
import { checkDiceTerm, checkExpression, MAX_BRACKETS, MAX_LENGTH } from './limits.js';
import type { Expression } from './notation-tree.js';
import { parseDiceRules } from './parse-dice-rules.js';
import { parseWords } from './parse-words.js';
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
  return refuseLongText(text) ?? attempt(() => parseAll(new Scanner(text)));
}

function parseAll(scanner: Scanner): Notation {
  scanner.skipSpaces();
  if (scanner.peek(1) === 'r') scanner.takeAny(COMMANDS);
  let root = parseSum(scanner, 0);
  const wordsStart = scanner.position;
  const { advantage, disadvantage, label } = parseWords(scanner);
  if (advantage || disadvantage) {
    root =
      withAdvantage(root, { advantage, disadvantage }) ??
      scanner.refuse('Advantage and disadvantage need one d20', wordsStart);
  }
  const text = printNotation(root);
  unwrap(checkExpression(root, text));
  return { root, text, label };
}

function parseSum(scanner: Scanner, depth: number): Expression {
  let left = parseProduct(scanner, depth);
  for (let kind = scanner.peek(); kind === '+' || kind === '-'; kind = scanner.peek()) {
    scanner.position++;
    left = { kind, left, right: parseProduct(scanner, depth) };
  }
  return left;
}

function parseProduct(scanner: Scanner, depth: number): Expression {
  let left = parseFactor(scanner, depth);
  for (let kind = scanner.peek(); kind === '*' || kind === '/'; kind = scanner.peek()) {
    scanner.position++;
    left = { kind, left, right: parseFactor(scanner, depth) };
  }
  return left;
}

function parseFactor(scanner: Scanner, depth: number): Expression {
  scanner.skipSpaces();
  if (scanner.take('-')) return { kind: 'negation', inner: parseFactor(scanner, depth) };
  const node = scanner.peek() === '(' ? parseBrackets(scanner, depth + 1) : parseDiceOrNumber(scanner);
  if (scanner.isAtEnd) return node;
  scanner.skipSpaces();
  const label = takeLabel(scanner);
  scanner.skipSpaces();
  return label ? { ...node, label } : node;
}

type Labelled = Extract<Expression, { kind: 'dice' | 'number' | 'brackets' }>;

function parseBrackets(scanner: Scanner, depth: number): Labelled {
  if (depth > MAX_BRACKETS) {
    scanner.refuse(`More than ${MAX_BRACKETS} levels of brackets`, scanner.position, 'expression-too-large');
  }
  scanner.take('(');
  const inner = parseSum(scanner, depth);
  if (!scanner.take(')')) scanner.refuse('Expected a closing bracket');
  return { kind: 'brackets', inner };
}

function parseDiceOrNumber(scanner: Scanner): Labelled {
  const start = scanner.position;
  const count = scanner.takeNumber();
  if (!scanner.take('d') && !scanner.take('w')) {
    return { kind: 'number', value: count ?? scanner.refuse('Expected dice or a number') };
  }
  const sides = parseSides(scanner);
  const term = parseDiceRules(scanner, count ?? 1, sides);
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
  scanner.position = end + 1;
  return scanner.text.slice(start + 1, end).trim();
}
