import Papa from 'papaparse';
import { LAST_ROW, refusal } from '../../../limits.js';
import { layoutOf } from './columns.js';
import { addRow, type Grid, type Row } from './grid.js';

const DELIMITERS = ['\t', ';', ',', '|'];
const MAX_FAULTS = 50;
const SAMPLE_LENGTH = 20_000;

/** Reads CSV, TSV or pasted cells. */
export function readDelimited(text: string): Grid {
  const [hint = '', told] = /^"?sep=(.)"?[^\S\n]*(?=\n)/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  return { rows: split(body, told ?? delimiterOf(body.slice(0, SAMPLE_LENGTH))) };
}

/** Counting would be misled by a title or by decimal commas, so it goes by which one gives a table. */
function delimiterOf(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rows: Row[] = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: 100 }).data.map(
      (cells, line) => ({ line, cells: cells.map((cell) => cell.trim()) }),
    );
    return layoutOf(rows).confidence;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] as string;
}

function split(typed: string, delimiter: string): Row[] {
  if (typed.split('\n', LAST_ROW + 2).length > LAST_ROW + 1)
    throw refusal('table-too-large', `That file has more than ${LAST_ROW} lines, which is the limit.`);
  // A typed table has spaces after its commas, which would hide a quotation mark from the parser.
  let text = typed.replace(new RegExp(`(?<=^|[\\n${delimiter.replace(/[\\\]^]/, '\\$&')}]) +(?=")`, 'g'), '');
  const rows: Row[] = [];
  let line = 1;
  // A stray quotation mark swallows what follows, so reading starts again on the line after it.
  for (let faults = 0; text !== ''; faults++) {
    if (faults > MAX_FAULTS)
      throw refusal('damaged-file', `From line ${line} on, too many quotation marks are not closed.`);
    let read = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      step({ data: cells, errors, meta }, parser) {
        if (errors.length > 0) return parser.abort();
        addRow(rows, { line, cells });
        line += cells.reduce((breaks, cell) => breaks + cell.split('\n').length - 1, 1);
        read = meta.cursor;
      },
    });
    const [faulty = ''] = text.slice(read).split('\n', 1);
    addRow(rows, {
      line: line++,
      cells: [faulty],
      fault: 'A quotation mark is not closed where it should be.',
    });
    text = text.slice(read + faulty.length + 1);
  }
  return rows;
}
