/** The app's content security policy, except `frame-ancestors`, which a meta tag cannot set. */
export const CONTENT_POLICY = {
  'default-src': ["'self'"],
  // One device can hold campaigns on several servers.
  'connect-src': ["'self'", 'http:', 'https:', 'ws:', 'wss:'],
  'base-uri': ["'self'"],
  'form-action': ["'self'"],
  'object-src': ["'none'"],
};
