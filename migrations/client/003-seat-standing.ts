import type { ClientStep } from './step.js';

const text = { type: 'string' };
const object = { type: 'object' };

export const seatStanding: ClientStep = {
  seats: {
    schema: {
      properties: {
        id: { type: 'string', maxLength: 128 },
        member: text,
        token: text,
        ownerKey: text,
        server: text,
        serverKey: text,
        inviteSecret: text,
        joining: object,
        detached: object,
      },
      required: ['id', 'member', 'token'],
    },
  },
};
