/* global self, caches */

self.addEventListener('install', (event) =>
  event.waitUntil(caches.open('bare').then((cache) => cache.addAll(['index.html', 'page.js']))),
);
self.addEventListener('fetch', (event) => event.respondWith(caches.match(event.request)));
