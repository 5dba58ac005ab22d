/** Written into the page itself, so that it runs whichever file fails to load. It says so, and tries again. */
{
  const [PAUSE, PATIENCE] = [2000, 30_000];
  let hasFailed = false;

  /** Reloading while the daemon is away would leave the browser's own error page, which never comes back. */
  const retry = () =>
    fetch(".", { cache: "no-store" }).then(
      ({ ok }) => (ok ? location.reload() : setTimeout(retry, PAUSE)),
      () => setTimeout(retry, PAUSE),
    );

  const fail = () => {
    if (hasFailed) return;
    hasFailed = true;
    const say = () => document.querySelector(".failed")?.removeAttribute("hidden");
    document.readyState === "loading" ? addEventListener("DOMContentLoaded", say) : say();
    setTimeout(retry, PAUSE);
  };

  const unlessDrawn = () => document.querySelector(".seat header") || fail();
  addEventListener("error", ({ target }) => (target instanceof HTMLLinkElement ? fail() : unlessDrawn()), true);
  addEventListener("unhandledrejection", unlessDrawn);
  setTimeout(unlessDrawn, PATIENCE);
}
