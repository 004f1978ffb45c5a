import type { ClientStep, CollectionStep } from './step.js';

const key = { type: 'string', maxLength: 128 };
const text = { type: 'string' };
const object = { type: 'object' };
const time = { type: 'integer', minimum: 0, maximum: Number.MAX_SAFE_INTEGER, multipleOf: 1 };

// The change itself is opaque here. The other fields exist to find it and to track its syncing.
const changeFields = {
  id: key,
  campaign: key,
  feed: key,
  status: key,
  arrival: time,
  change: object,
  error: object,
};
const requiredOfChange = ['id', 'campaign', 'feed', 'status', 'arrival', 'change'];
const bySyncStatus = ['campaign', 'status', 'feed'];

const views: CollectionStep = {
  schema: {
    properties: { id: key, campaign: key, view: object },
    required: ['id', 'campaign', 'view'],
    indexes: [['campaign']],
  },
};

export const firstCollections: ClientStep = {
  device: { schema: { properties: { id: key, value: {} }, required: ['id'] } },
  seats: {
    schema: {
      properties: { id: key, member: text, token: text, ownerKey: text, server: text, inviteSecret: text },
      required: ['id', 'member', 'token'],
    },
  },
  cursors: {
    schema: {
      properties: { id: key, campaign: key, cursor: object },
      required: ['id', 'campaign', 'cursor'],
      indexes: [['campaign']],
    },
  },
  changes: {
    schema: {
      properties: { ...changeFields, entity: key, folded: key },
      required: [...requiredOfChange, 'entity', 'folded'],
      indexes: [bySyncStatus, ['campaign', 'entity'], ['campaign', 'folded']],
    },
  },
  rolls: {
    schema: {
      properties: { ...changeFields, age: key, character: key, wallAge: key },
      required: [...requiredOfChange, 'age', 'character', 'wallAge'],
      // Adding an index means rewriting every roll, so the log has one for each way to look through it.
      indexes: [
        bySyncStatus,
        ['campaign', 'age'],
        ['campaign', 'feed', 'age'],
        ['campaign', 'character', 'age'],
        ['campaign', 'wallAge'],
      ],
    },
  },
  campaigns: views,
  characters: views,
  skillGroups: views,
  skills: views,
  encounters: views,
};
