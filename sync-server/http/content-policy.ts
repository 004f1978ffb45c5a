/** The app's content security policy, but for `frame-ancestors`, which a page cannot set for itself. */
export const CONTENT_POLICY = {
  'default-src': ["'self'"],
  // One device can hold campaigns on several servers.
  'connect-src': ["'self'", 'http:', 'https:', 'ws:', 'wss:'],
  'base-uri': ["'self'"],
  'form-action': ["'self'"],
  'object-src': ["'none'"],
};
