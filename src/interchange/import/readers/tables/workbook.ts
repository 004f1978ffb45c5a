import { strFromU8, Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { ResultError } from '../../../../domain/result.js';
import { inMegabytes, MAX_SPREADSHEET_ROWS, MAX_UNPACKED_BYTES, importError } from '../../../limits.js';
import { addRow, type Grid, type Row } from './grid.js';

const MAX_CELLS = 2_000_000;
const LONGEST_TAG = 1000;
const CHUNK = 4096;

export async function readWorkbook(bytes: Uint8Array): Promise<Grid[]> {
  try {
    const parts = await unpack(bytes);
    if (!Object.keys(parts).some((name) => name.endsWith('workbook.xml')))
      throw importError(
        'unknown-format',
        'That is a zip file, but no .xlsx workbook. Save the table as .xlsx or CSV.',
      );
    checkCellCount(Object.values(parts));
    // `readXlsxFile` has no size limits, and inflates large parts in workers, which our content security
    // policy forbids. So it gets only the parts measured above, uncompressed.
    const sheets = await readXlsxFile(new Blob([zipSync(parts, { level: 0 })]));
    return sheets.map(({ sheet: name, data }) => {
      const rows: Row[] = [];
      data.forEach((cells, index) => addRow(rows, { line: index + 1, cells: cells.map(textOf) }));
      return { name, rows };
    });
  } catch (error) {
    if (error instanceof ResultError) throw error;
    throw importError(
      'damaged-file',
      `That workbook is cut off or damaged (${(error as Error).message.slice(0, 100)}).`,
    );
  }
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  // A formula's 55 may be stored as 55.00000000000001, and is shown to 15 digits.
  if (typeof cell === 'number') return `${Number(cell.toPrecision(15))}`;
  return typeof cell === 'string' || typeof cell === 'boolean' ? `${cell}` : '';
}

/** Unzips the XML parts, limiting the actual output size, since a zip file's declared sizes can lie. */
async function unpack(bytes: Uint8Array): Promise<Record<string, Uint8Array>> {
  // Reads only the central directory, and so throws if the file is truncated.
  unzipSync(bytes, { filter: () => false });
  const parts = new Map<string, Uint8Array<ArrayBuffer>[]>();
  let size = 0;
  let failure: Error | undefined;
  const unzip = new Unzip((file) => {
    if (!/\.xml(\.rels)?$/.test(file.name)) return;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    parts.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      failure ??= error ?? undefined;
      if (error) return;
      chunks.push(chunk);
      size += chunk.length;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += CHUNK) {
    unzip.push(bytes.subarray(start, start + CHUNK), start + CHUNK >= bytes.length);
    if (failure) throw failure;
    if (size > MAX_UNPACKED_BYTES)
      throw importError(
        'file-too-large',
        `That workbook unpacks to more than ${inMegabytes(MAX_UNPACKED_BYTES)}, which is the limit.`,
      );
  }
  const joining = [...parts].map(
    async ([name, chunks]) => [name, new Uint8Array(await new Blob(chunks).arrayBuffer())] as const,
  );
  return Object.fromEntries(await Promise.all(joining));
}

/** Limits the sheets' area. `readXlsxFile` fills in empty cells, so a distant value could cost gigabytes. */
function checkCellCount(parts: readonly Uint8Array[]): void {
  let cells = 0;
  for (const part of parts) {
    let [row, rows, columns, lastRow] = [0, 0, 0, 0];
    for (const { letters, digits, isEmpty } of addressesIn(strFromU8(part, true))) {
      if (letters === '') row = Number(digits);
      lastRow = Math.max(lastRow, Number(digits));
      if (letters === '' || isEmpty) continue;
      rows = Math.max(rows, row, Number(digits));
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    cells += rows * columns + (lastRow > MAX_SPREADSHEET_ROWS ? Infinity : lastRow / 2);
    if (cells > MAX_CELLS)
      throw importError(
        'table-too-large',
        `That workbook spans more than ${MAX_CELLS / 1e6} million cells, which is the limit. Copy the table into a new one.`,
      );
  }
}

/** Yields every row and cell address. Throws on an unreadable one, which would escape the size limit. */
function* addressesIn(xml: string): Generator<{ letters: string; digits: string; isEmpty: boolean }> {
  const tag = /((?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/y;
  for (const { 0: opening, index } of xml.matchAll(/<(?:[^\s<>:]+:)?(?:row|c)(?=[\s/>])/g)) {
    tag.lastIndex = 0;
    const [whole, attributes = '', slash] =
      tag.exec(xml.slice(index + opening.length, index + LONGEST_TAG)) ?? [];
    if (whole === undefined) throw new Error('a cell cannot be read');
    for (const [, name = '', value = ''] of attributes.matchAll(/\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)) {
      if (!/(^|:)r$/.test(name)) continue;
      const [, letters, digits] = /^.([A-Z]*)(\d+).$/.exec(value) ?? [];
      if (letters === undefined || digits === undefined) throw new Error('a cell has no valid address');
      yield { letters, digits, isEmpty: slash === '/' };
    }
  }
}
