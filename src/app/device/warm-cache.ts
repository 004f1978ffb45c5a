interface FileList {
  readonly assetGroups: readonly { readonly urls: readonly string[] }[];
}

/**
 * Preloads the app's files into the HTTP cache where there is no service worker, so that a page that has lost
 * the server can still open a screen that it has not shown yet.
 */
export async function warmCache(): Promise<void> {
  try {
    const { assetGroups } = (await (await fetch('ngsw.json')).json()) as FileList;
    // Fetch one file at a time, to leave bandwidth for syncing.
    for (const url of assetGroups[0]?.urls ?? []) await (await fetch(url)).blob();
  } catch {
    // Each screen still loads when it is opened.
  }
}
