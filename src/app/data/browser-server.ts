import { InjectionToken } from '@angular/core';
import type { Clock, Transport } from '../../sync/ports.js';
import { ServerClient } from '../../sync/server-client.js';

export const browserClock: Clock = {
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
        'ngsw-bypass': 'true',
        ...(token && { authorization: `Bearer ${token}` }),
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
      socket.onclose = () => handlers.closed();
      return () => {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      };
    },
  };
}

export type Connect = (server: string) => ServerClient;

export const CONNECT = new InjectionToken<Connect>('connect', {
  factory: () => (server) => new ServerClient(transportTo(server), browserClock),
});
