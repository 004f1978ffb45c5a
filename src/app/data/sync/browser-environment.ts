import { InjectionToken } from '@angular/core';
import { nanoid } from 'nanoid';
import { secureRandom } from '../../../secure-random.js';
import type { Clock, Transport } from '../../../sync/ports.js';
import { ServerClient } from '../../../sync/server-client.js';
import type { Environment } from './environment.js';

const browserClock: Clock = {
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

function transportTo(server: string): Transport {
  return {
    async send({ method, path, token, body }, signal) {
      // Without the bypass, the service worker turns a failed request into a 504 of its own.
      const headers = {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
        'ngsw-bypass': 'true',
      };
      const response = await fetch(new URL(path, server), {
        method,
        headers,
        body: JSON.stringify(body),
        signal,
      });
      return { status: response.status, text: await response.text() };
    },

    open(path, hello, handlers) {
      const socket = new WebSocket(new URL(path, server).href.replace(/^http/, 'ws'));
      socket.onopen = () => socket.send(hello);
      socket.onmessage = ({ data }) => handlers.message(String(data));
      // A browser keeps no page with an open socket in its back/forward cache, so going back would reload the app.
      const close = (): void => socket.close();
      addEventListener('pagehide', close);
      socket.addEventListener('close', () => removeEventListener('pagehide', close));
      socket.onclose = () => handlers.closed();
      return () => {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      };
    },
  };
}

export const browserEnvironment: Environment = {
  clock: browserClock,
  random: secureRandom,
  // The user agent parser is large, and the start does not need it.
  deviceLabel: async () =>
    (await import('../../device/device-label.js')).deviceLabel(navigator.userAgent, navigator.maxTouchPoints),
  now: () => Date.now(),
  newId: nanoid,
  connect: (server) => new ServerClient(transportTo(server), browserClock),
};

export const ENVIRONMENT = new InjectionToken<Environment>('environment', {
  factory: () => browserEnvironment,
});
