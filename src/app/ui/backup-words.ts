export function lastBackupWords(time: number | undefined): string {
  if (time === undefined) return 'Never backed up';
  return `Backed up ${new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })}`;
}
