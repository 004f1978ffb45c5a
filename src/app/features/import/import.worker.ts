import type { ReadOptions } from '../../../interchange/import/imported.js';
import { readImport } from '../../../interchange/import/readers/read-import.js';

// Parsing runs in a worker, so that a large workbook does not freeze the page and can be cancelled.
addEventListener('message', ({ data: [file, options] }: MessageEvent<[Blob, ReadOptions]>) => {
  file
    .arrayBuffer()
    .then((bytes) => readImport(new Uint8Array(bytes), options))
    .then((result) => postMessage(result), reportError);
});
