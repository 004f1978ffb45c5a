import { fail, ok, type Result } from '../../result.js';
import { parseAction, withBorrowedFigures } from './parse-action.js';
import type { CreatureAction, Section } from './stat-block.js';

/** A name of up to six words that begin with a capital, apart from short ones, with any brackets and a full stop. */
const NAME_FIRST =
  /^(?!(?:Hit|Failure|Success)\b)\p{Lu}[\p{L}’'-]*(?: (?:\p{Lu}[\p{L}’'-]*|of|the|and|or|in|to|a)){0,5}(?: \([^()]{1,60}\))?\.\s/u;

const HEADING = /^#* ?(?:traits|(?:bonus |legendary )?actions|reactions)$/i;

/**
 * Adds the actions in pasted text to a creature's. Text from a PDF has its lines broken anywhere, so where the
 * first line starts with a name and a full stop, only a line that does the same begins another action.
 */
export function withPastedActions(
  rulesetId: string,
  actions: readonly CreatureAction[],
  section: Section,
  text: string,
): Result<CreatureAction[]> {
  if (/^[-*_> ]{0,8}(?:Armou?r Class|Hit Points|HP)[*_: ]{1,8}\d/im.test(text))
    return fail(
      'whole-stat-block',
      'That is a whole stat block. Paste only its actions or traits, one section at a time.',
      { field: 'pasted' },
    );
  const lines = text
    .replace(/[*_]/g, '')
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line && !HEADING.test(line));
  const startsAction = (line: string): boolean => NAME_FIRST.test(`${line} `);
  const isProse = startsAction(lines[0] ?? '');
  const paragraphs: string[][] = [];
  for (const line of lines) {
    const last = paragraphs.at(-1);
    if (last && isProse && !(startsAction(line) && /[.!)]$/.test(last.at(-1) ?? ''))) last.push(line);
    else paragraphs.push([line]);
  }
  const pasted = paragraphs.map((each) =>
    parseAction(rulesetId, { section, text: each.join('\n').replace(/(?<!-)\n/g, ' ') }),
  );
  return ok([...actions, ...withBorrowedFigures([...actions, ...pasted]).slice(actions.length)]);
}
