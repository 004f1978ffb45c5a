/**
 * The versions of the monster library's own database, each with the keys and indexes of the tables that it makes or
 * changes. Append, and never edit.
 */
export const librarySteps: readonly Readonly<Record<string, string | null>>[] = [
  { entries: 'id, source.id', creatures: 'entry.id, entry.source.id', downloads: 'source' },
];
