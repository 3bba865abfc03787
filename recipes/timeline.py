"""Pages of dated rows, newest first, that neither repeat nor skip where dates tie."""

from datetime import UTC, datetime
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)

_MOMENT = "%Y%m%d%H%M%S%f"


def page(
    rows: QuerySet[Row], field: str, cursor: str, size: int, *, some_undated: bool = False
) -> tuple[list[Row], str | None]:
    """The rows, and the next cursor. Raises ValueError for a bad cursor.

    Undated ones come last. They have their own query, or PostgreSQL would sort every row.
    """
    dated, undated = Q(**{f"{field}__isnull": False}), Q(**{f"{field}__isnull": True})
    if cursor:
        pk, _, moment = cursor.partition("_")
        before = Q(pk__lt=int(pk))
        if moment:
            at = datetime.strptime(moment, _MOMENT).replace(tzinfo=UTC)
            dated = Q(**{f"{field}__lte": at}) & (Q(**{f"{field}__lt": at}) | before)
        else:
            dated, undated = Q(pk__in=[]), undated & before
    found = list(rows.filter(dated).order_by(f"-{field}", "-pk")[: size + 1])
    if some_undated and len(found) <= size:
        found += rows.filter(undated).order_by("-pk")[: size + 1 - len(found)]
    if len(found) <= size:
        return found, None
    last = found[size - 1]
    return found[:size], f"{last.pk}_{at.strftime(_MOMENT) if (at := getattr(last, field)) else ''}"
