// Messages between the tabs of this site.

/**
 * A browser that blocks storage may refuse a channel, and then the tabs have nothing to share.
 * @param {string} name
 * @returns {Pick<BroadcastChannel, "onmessage" | "postMessage">}
 */
export function channel(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return { onmessage: null, postMessage() {} };
  }
}
