/** The timeout for fetching the service worker's manifest, in milliseconds. */
export const MANIFEST_TIMEOUT = 15_000;

type Fetch = (request: Request) => Promise<Response>;

/**
 * Angular's service worker deletes its caches and unregisters if its manifest is a 404 or JSON of another
 * version. When the server is stopped, a proxy, an expired tunnel or a login page may answer that way, so
 * this function wraps `fetch` to report such answers as being offline.
 */
export function guardFetch(fetch: Fetch, scope: string): Fetch {
  const manifestUrl = `${scope}ngsw.json`;
  return async (request) => {
    if (request.url.startsWith(`${manifestUrl}?ngsw-cache-bust=`))
      return (await fetchManifest(fetch, request.url)) ?? offline();
    const response = await fetch(request);
    const isMissingFile =
      response.status === 404 && request.mode !== 'navigate' && request.url.startsWith(scope);
    // The worker treats a 404 as a broken version, which is true only if the app's own server sent it.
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

/** The response that Angular's worker itself creates when the network fails. */
function offline(): Response {
  return new Response(null, { status: 504, statusText: 'Gateway Timeout' });
}
