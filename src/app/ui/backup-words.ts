/** The app knows only that it made the file. Whether a download was kept is up to the browser. */
export function lastBackupWords(time: number | undefined): string {
  if (time === undefined) return 'Never backed up';
  return `Backup made ${new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })}`;
}
