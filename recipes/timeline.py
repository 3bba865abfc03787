"""Pages of dated rows, newest first, that neither repeat nor skip where dates tie."""

from datetime import UTC, datetime
from typing import TypeVar

from django.db.models import F, Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)

_MOMENT = "%Y%m%d%H%M%S%f"


def page(
    rows: QuerySet[Row], field: str, cursor: str, size: int, *, some_undated: bool = False
) -> tuple[list[Row], str | None]:
    """The rows, and the next cursor. Raises ValueError for a bad cursor.

    Undated ones come last, for which PostgreSQL must sort them all instead of reading an index.
    """
    if cursor:
        pk, _, moment = cursor.partition("_")
        undated = Q(**{f"{field}__isnull": True}) if some_undated else Q(pk__in=[])
        before = Q(pk__lt=int(pk))
        if moment:
            at = datetime.strptime(moment, _MOMENT).replace(tzinfo=UTC)
            rows = rows.filter(Q(**{f"{field}__lt": at}) | Q(**{field: at}) & before | undated)
        else:
            rows = rows.filter(undated & before)
    found = list(rows.order_by(F(field).desc(nulls_last=some_undated or None), "-pk")[: size + 1])
    if len(found) <= size:
        return found, None
    last = found[size - 1]
    return found[:size], f"{last.pk}_{at.strftime(_MOMENT) if (at := getattr(last, field)) else ''}"
