"""Token buckets."""

import time
from collections.abc import Hashable

_MOST_KEYS = 10_000


class Rate:
    """Allows each key `burst` takes at once, and `per_second` after that."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def take(self, key: Hashable = None) -> bool:
        now = time.monotonic()
        left, then = self._buckets.pop(key, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        allowed = left >= 1
        self._buckets[key] = (left - allowed, now)
        if len(self._buckets) > _MOST_KEYS:
            del self._buckets[next(iter(self._buckets))]  # the one idle for longest
        return allowed

    def give_back(self, key: Hashable = None) -> None:
        left, then = self._buckets[key]
        self._buckets[key] = (left + 1, then)
