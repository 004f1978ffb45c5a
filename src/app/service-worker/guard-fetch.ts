/** How long the list of the app's files may take to arrive, in milliseconds. */
export const MANIFEST_TIMEOUT = 15_000;

type Fetch = (request: Request) => Promise<Response>;

/**
 * Angular's worker trusts whatever answers at the app's address: a 404 for its manifest, or JSON of another
 * version, makes it delete its caches and unregister. A stopped server leaves a proxy, an expired tunnel or
 * a login page to answer, so this gives the worker a `fetch` that reports all of those as being offline.
 */
export function guardFetch(fetch: Fetch, scope: string): Fetch {
  const manifestUrl = `${scope}ngsw.json`;
  return async (request) => {
    if (request.url.startsWith(`${manifestUrl}?ngsw-cache-bust=`))
      return (await fetchManifest(fetch, request.url)) ?? offline();
    const response = await fetch(request);
    const isMissingFile =
      response.status === 404 && request.mode !== 'navigate' && request.url.startsWith(scope);
    // The worker takes a missing file for a broken version, which is true only if our own server says so.
    return isMissingFile && !(await fetchManifest(fetch, manifestUrl)) ? offline() : response;
  };
}

async function fetchManifest(fetch: Fetch, url: string): Promise<Response | undefined> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), MANIFEST_TIMEOUT);
  try {
    const response = await fetch(new Request(url, { signal: limit.signal, cache: 'no-store' }));
    const text = await response.text();
    return response.ok && isManifest(JSON.parse(text)) ? new Response(text) : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function isManifest(json: unknown): boolean {
  const { configVersion, index, hashTable, assetGroups } = Object(json) as Record<string, unknown>;
  return (
    configVersion === 1 &&
    Array.isArray(assetGroups) &&
    typeof index === 'string' &&
    index in Object(hashTable)
  );
}

/** This is the answer that Angular's worker makes for itself when the network fails. */
function offline(): Response {
  return new Response(null, { status: 504, statusText: 'Gateway Timeout' });
}
