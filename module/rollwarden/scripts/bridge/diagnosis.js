/** Why a daemon cannot be reached. A script sees every cause as the same closed socket, so this lists the likely. */

/**
 * @param {string} page  Foundry's address.
 * @param {string} address  The daemon's.
 * @returns {string[]} Keys under Cause in the language file, likeliest first.
 */
export function likelyCauses(page, address) {
  if (!/^wss?:\/\//i.test(address) || !URL.canParse(address)) return ["Address"];
  const [from, to] = [new URL(page), new URL(address)];
  const secure = from.protocol === "https:";
  if (to.protocol === "wss:") {
    const causes = isLoopback(to) ? ["NoTLS", "NotRunning"] : ["NotRunning", "Proxy", "Certificate"];
    return reach(to) < reach(from) ? [...causes, "LocalNetwork"] : causes;
  }
  if (secure && !isLoopback(to)) return ["MixedContent"];
  const causes = ["NotRunning", isLoopback(to) ? "OtherMachine" : "Host"];
  // Only a secure page can be granted the permission.
  if (reach(to) < reach(from)) causes.push(secure ? "LocalNetwork" : "InsecurePage");
  if (isLoopback(to) && !isLoopback(from)) causes.push("Brave");
  return secure ? [...causes, "Safari"] : causes;
}

/** @param {URL} url */
function isLoopback({ hostname }) {
  return /^(.+\.)?localhost$|^127\.[\d.]+$|^\[::1]$/.test(hostname);
}

/**
 * @param {URL} url
 * @returns {number} 0 for this machine, 1 for the local network, 2 for the internet.
 */
function reach(url) {
  if (isLoopback(url)) return 0;
  return /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|\.local$|^[^.:]+$/.test(url.hostname) ? 1 : 2;
}
