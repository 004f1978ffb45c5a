export const VIEW_COLLECTIONS = [
  'campaigns',
  'characters',
  'skillGroups',
  'skills',
  'encounters',
  'creatures',
] as const;

export type ViewCollection = (typeof VIEW_COLLECTIONS)[number];
