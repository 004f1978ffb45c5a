import type { Sides } from './die.js';

export type Relation = '=' | '<' | '<=' | '>' | '>=';

export interface Comparison {
  readonly relation: Relation;
  readonly bound: number;
}

export interface Selection {
  readonly verb: 'keep' | 'drop';
  readonly end: 'highest' | 'lowest';
  readonly count: number;
}

/** The rules that modify a term's dice, listed in the order in which they apply. */
export interface DiceRules {
  floor?: number;
  cap?: number;
  explode?: { readonly compound: boolean; readonly on: Comparison };
  reroll?: { readonly once: boolean; readonly on: readonly Comparison[] };
  selections?: readonly Selection[];
  success?: Comparison;
  failure?: Comparison;
  /** On a check die: the lowest face that is a critical hit. It does not change the total. */
  criticalFrom?: number;
}

export interface DiceTerm extends Readonly<DiceRules> {
  readonly kind: 'dice';
  readonly count: number;
  readonly sides: Sides;
  readonly label?: string;
}

export type Operator = '+' | '-' | '*' | '/';

export type Expression =
  | DiceTerm
  | { readonly kind: 'number'; readonly value: number; readonly label?: string }
  | { readonly kind: 'brackets'; readonly inner: Expression; readonly label?: string }
  | { readonly kind: 'negation'; readonly inner: Expression }
  | { readonly kind: Operator; readonly left: Expression; readonly right: Expression };

export function matches({ relation, bound }: Comparison, value: number): boolean {
  if (value === bound) return relation !== '<' && relation !== '>';
  return value < bound ? relation === '<' || relation === '<=' : relation === '>' || relation === '>=';
}

export function clampFace({ floor, cap }: DiceRules, face: number): number {
  if (floor !== undefined && face < floor) return floor;
  return cap !== undefined && face > cap ? cap : face;
}

/** What a kept die adds: its value, or 1, 0 or -1 where successes are counted. */
export function scoreOf({ success, failure }: DiceRules, value: number): number {
  if (!success) return value;
  return Number(matches(success, value)) - Number(failure !== undefined && matches(failure, value));
}

/** The dice terms, from left to right. */
export function diceTermsOf(node: Expression): DiceTerm[] {
  return reduceDiceTerms<DiceTerm[]>(node, (found, term) => [...found, term], []);
}

/** Combines the dice terms from left to right. Parsing does this several times, so it builds no list. */
export function reduceDiceTerms<T>(node: Expression, step: (result: T, term: DiceTerm) => T, start: T): T {
  if (node.kind === 'dice') return step(start, node);
  if (node.kind === 'number') return start;
  if (node.kind === 'brackets' || node.kind === 'negation') return reduceDiceTerms(node.inner, step, start);
  return reduceDiceTerms(node.right, step, reduceDiceTerms(node.left, step, start));
}

export function mapDiceTerms(node: Expression, change: (term: DiceTerm) => DiceTerm): Expression {
  if (node.kind === 'dice') return change(node);
  if (node.kind === 'number') return node;
  if ('inner' in node) return { ...node, inner: mapDiceTerms(node.inner, change) };
  return { ...node, left: mapDiceTerms(node.left, change), right: mapDiceTerms(node.right, change) };
}

export interface Addend {
  readonly sign: 1 | -1;
  readonly node: Exclude<Expression, { inner: Expression }>;
}

/** An expression as a flat sum of dice, numbers, products and quotients. */
export function addendsOf(node: Expression, sign: 1 | -1 = 1, found: Addend[] = []): Addend[] {
  const opposite = sign === 1 ? -1 : 1;
  if (node.kind === 'brackets') addendsOf(node.inner, sign, found);
  else if (node.kind === 'negation') addendsOf(node.inner, opposite, found);
  else if (node.kind !== '+' && node.kind !== '-') found.push({ sign, node });
  else addendsOf(node.right, node.kind === '-' ? opposite : sign, addendsOf(node.left, sign, found));
  return found;
}

export function calculate(operator: Operator, left: number, right: number): number {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  // Adding 0 turns a negative zero into a plain one.
  return (operator === '*' ? left * right : Math.floor(left / right)) + 0;
}

/** The expression's value with every dice term counted as 0. */
export function constantOf(node: Expression): number {
  if (node.kind === 'dice') return 0;
  if (node.kind === 'number') return node.value;
  if (node.kind === 'brackets') return constantOf(node.inner);
  if (node.kind === 'negation') return 0 - constantOf(node.inner);
  if (node.kind === '/' && diceTermsOf(node.right).length > 0) return 0;
  return calculate(node.kind, constantOf(node.left), constantOf(node.right));
}

/** Whether a term has any rule beyond rolling its dice and adding them up. */
export function isPlain(term: DiceTerm): boolean {
  const { floor, cap, explode, reroll, selections, success } = term;
  return (floor ?? cap ?? explode ?? reroll ?? selections ?? success) === undefined;
}

/** The dice term of an expression of the form `dice + constants`, or `undefined` for any other form. */
export function soleDiceTerm(root: Expression): DiceTerm | undefined {
  const [first, ...others] = addendsOf(root).filter(({ node }) => diceTermsOf(node).length > 0);
  return first?.sign === 1 && first.node.kind === 'dice' && others.length === 0 ? first.node : undefined;
}

/** Twice the dice and the same constants, as for a critical hit. */
export function withDoubledDice(root: Expression): Expression {
  return mapDiceTerms(root, (term) => ({
    ...term,
    count: term.count * 2,
    selections: term.selections?.map((selection) => ({ ...selection, count: selection.count * 2 })),
  }));
}
