import fastifyStatic from '@fastify/static';
import fastify from 'fastify';
import { fileURLToPath } from 'node:url';
import { Phone } from './phone.js';

/** A phone, switched off, that has the bare page in its service worker's cache. */
export async function phoneWithBarePage(setup) {
  const host = fastify({ forceCloseConnections: true });
  await host.register(fastifyStatic, { root: fileURLToPath(new URL('bare', import.meta.url)) });
  const address = `${await host.listen({ port: 0, host: '127.0.0.1' })}/index.html`;
  const phone = new Phone(() => address);
  setup.atTheEnd(() => phone.discard());
  await phone.switchOn();
  await phone.page.goto(address);
  await phone.page.evaluate(() => navigator.serviceWorker.ready.then(Boolean));
  await phone.switchOff();
  await host.close();
  return phone;
}
