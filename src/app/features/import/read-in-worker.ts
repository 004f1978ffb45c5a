import { fail, type Result } from '../../../domain/result.js';
import type { Imported, ReadOptions } from '../../../interchange/import/imported.js';
import { MAX_IMPORT_BYTES, TOO_LARGE } from '../../../interchange/limits.js';

export function readInWorker(
  file: Blob,
  options: ReadOptions,
  signal: AbortSignal,
): Promise<Result<Imported>> {
  if (file.size > MAX_IMPORT_BYTES) return Promise.resolve(TOO_LARGE);
  const worker = new Worker(new URL('./import.worker', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  return new Promise<Result<Imported>>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Result<Imported>>) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(
        fail(
          'read-failed',
          `That could not be read: ${event.message || 'the reader did not load'}. Choose it again.`,
        ),
      );
    };
    worker.postMessage([file, options]);
  }).finally(() => worker.terminate());
}
