export const VIEW_TABLES = [
  'campaigns',
  'characters',
  'skillGroups',
  'skills',
  'encounters',
  'creatures',
] as const;

export type ViewTable = (typeof VIEW_TABLES)[number];
