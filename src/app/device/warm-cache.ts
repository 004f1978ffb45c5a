interface FileList {
  readonly assetGroups: readonly { readonly urls: readonly string[] }[];
}

/**
 * Stands in for the service worker where there is none. With every script in the browser's own cache, a
 * page that has lost the server can still open a screen that it has not shown yet.
 */
export async function warmCache(): Promise<void> {
  try {
    const { assetGroups } = (await (await fetch('ngsw.json')).json()) as FileList;
    // One at a time, to leave the connection to the game.
    for (const url of assetGroups[0]?.urls ?? []) await (await fetch(url)).blob();
  } catch {
    // Each screen still loads when it is opened.
  }
}
