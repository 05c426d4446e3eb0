/** Takes a host's name or address, the latter with or without a URL's brackets. */
export const isLoopback = (host: string): boolean => /^(127(\.\d+){3}|\[?::1\]?|localhost)$/.test(host);
