/** What a test table's `/healthz` answers, such as `200 ok` or `503 disk-full`. */
export async function healthOf({ app }) {
  const reply = await app.inject('/healthz');
  const { status, error } = reply.json();
  return `${reply.statusCode} ${status ?? error.code}`;
}
