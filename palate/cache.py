import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

RETRY_SECONDS = 5

logger = logging.getLogger(__name__)
_local = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= FallbackCache.down_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is not answering: %s", error)
                FallbackCache.down_until = time.monotonic() + RETRY_SECONDS
        return getattr(_local, name)(*args, **kwargs)

    return method


class FallbackCache(RedisCache):
    """Nothing in the cache has to be shared. Without Redis, each process keeps its own."""

    down_until = 0.0

    add, get, set, incr, delete = map(_or_local, ("add", "get", "set", "incr", "delete"))
