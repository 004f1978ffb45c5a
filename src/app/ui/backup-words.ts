/** Says "made", not "saved", because browsers do not report whether a download was kept. */
export function lastBackupWords(time: number | undefined): string {
  if (time === undefined) return 'Never backed up';
  return `Backup made ${new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' })}`;
}
