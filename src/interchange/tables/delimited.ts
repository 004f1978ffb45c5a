import Papa from 'papaparse';
import { layoutOf } from './columns.js';
import { addRow, type Grid, type Row } from './grid.js';

const DELIMITERS = ['\t', ';', ',', '|'];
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

function split(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  // A typed table has spaces after its commas, which would hide a quotation mark from the parser.
  Papa.parse<string[]>(
    text.replace(new RegExp(`(?<=^|[\\n${delimiter.replace(/[\\\]^]/, '\\$&')}]) +(?=")`, 'g'), ''),
    {
      delimiter,
      newline: '\n',
      step({ data: cells, errors }) {
        const fault = errors.length > 0 ? 'A quotation mark is not closed where it should be.' : undefined;
        addRow(rows, { line, cells, fault });
        line += cells.reduce((breaks, cell) => breaks + cell.split('\n').length - 1, 1);
      },
    },
  );
  return rows;
}
