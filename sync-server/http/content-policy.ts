/** The app's content security policy, except `frame-ancestors`, which a meta tag cannot set. */
export const CONTENT_POLICY = {
  'default-src': ["'self'"],
  // One device can hold campaigns on several servers.
  'connect-src': ["'self'", 'http:', 'https:', 'ws:', 'wss:'],
  // The CDK's drag and drop adds one style element. The journey that reorders a sheet fails if an update changes it.
  'style-src': ["'self'", "'sha256-tI5OGjOXfdbkxj5dcNYAmqoTrzYFQ1Ja3nPYyhMPafM='"],
  'base-uri': ["'self'"],
  'form-action': ["'self'"],
  'object-src': ["'none'"],
};
