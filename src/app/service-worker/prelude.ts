// The build prepends this file to Angular's service worker: see `.scripts/service-worker.js`.
import { guardFetch } from './guard-fetch.js';

const guarded = guardFetch(self.fetch.bind(self), new URL('.', location.href).href);
self.fetch = (input, init) => guarded(input instanceof Request && !init ? input : new Request(input, init));
