import type { ReadOptions } from '../../../interchange/import/imported.js';
import { readImport } from '../../../interchange/import/readers/read-import.js';

// Off the main thread, so that a large workbook leaves the screen alive and can be given up on.
addEventListener('message', ({ data: [file, options] }: MessageEvent<[Blob, ReadOptions]>) => {
  file
    .arrayBuffer()
    .then((bytes) => readImport(new Uint8Array(bytes), options))
    .then((result) => postMessage(result), reportError);
});
