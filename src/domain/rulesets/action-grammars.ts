import type { ActionGrammar } from './action-figures.js';
import { actionGrammar as d6 } from './d6/action-grammar.js';
import { actionGrammar as dnd5e } from './dnd5e/action-grammar.js';
import { actionGrammar as rolemaster } from './rolemaster/action-grammar.js';

/** By ruleset id. They are separate from the rulesets so that the app does not load them at its start. */
export const ACTION_GRAMMARS: ReadonlyMap<string, ActionGrammar> = new Map([
  ['d6', d6],
  ['dnd5e', dnd5e],
  ['rolemaster', rolemaster],
]);
