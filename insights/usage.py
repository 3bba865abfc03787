"""What the feed showed each member, and what they opened.

A request only appends to a buffer, which a thread writes to the database.
"""

import logging
import threading
import time
from collections import deque
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.access import Handler, member_or_none
from accounts.models import Member
from insights.models import Impression
from recipes import bulk
from recommender import feeds

T = TypeVar("T")

KEPT = timedelta(days=90)
CREDITED = timedelta(days=7)  # how long after a showing an act is put down to it
WRITE_SECONDS = 3
BUFFERED = 5000  # requests. Past that the oldest are dropped, as when the database is down
RECIPE_ROUTES = {"recipes/<int:pk>/": "pk", "api/v1/recipes/<int:id>/": "id"}

logger = logging.getLogger(__name__)
_started = threading.Lock()


class Showing(NamedTuple):
    member: int
    shown: feeds.Shown
    moment: datetime


class Opening(NamedTuple):
    member: int
    recipe: int
    moment: datetime


showings = deque[Showing](maxlen=BUFFERED)
openings = deque[Opening](maxlen=BUFFERED)


def noticing(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.method == "GET" and response.status_code == 200:
            _notice(request)
        return response

    return middleware


def _notice(request: HttpRequest) -> None:
    match, shown = request.resolver_match, request.META.get(feeds.SHOWN)
    if shown and (member := member_or_none(request)):
        showings.append(Showing(member.pk, shown, timezone.now()))
    elif match and match.route in RECIPE_ROUTES and (member := member_or_none(request)):
        recipe = match.kwargs[RECIPE_ROUTES[match.route]]
        openings.append(Opening(member.pk, recipe, timezone.now()))


@receiver(request_started, sender=WSGIHandler)
def _serving(**signal: Any) -> None:
    """Only a server gets the thread. Under Django's test client, nothing is written unasked."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_keep_writing, name="usage", daemon=True).start()


def _keep_writing() -> None:
    while True:
        # Openings wait a turn, because their showing may be in another process's buffer.
        earlier = drained(openings)
        time.sleep(WRITE_SECONDS)
        try:
            write(drained(showings), earlier)
        except DatabaseError as error:
            logger.warning("Some of the feed's use was not recorded: %s", error)
        connection.close()


def drained(buffer: deque[T]) -> list[T]:
    return [buffer.popleft() for _ in range(len(buffer))]


def write(shown: list[Showing], opened: list[Opening]) -> None:
    first: dict[tuple[int, int, str, int], object] = {}
    for member, (version, rows), moment in reversed(shown):
        places = [(member, pk, row, version) for row, ids in rows.items() for pk in ids]
        first |= dict.fromkeys(places, connection.ops.adapt_datetimefield_value(moment))
    for batch in bulk.batched(first.items(), 1000):  # short transactions, as members write too
        with transaction.atomic():
            members = Member.objects.filter(pk__in={place[0] for place, _ in batch})
            present = set(members.values_list("pk", flat=True))
            bulk.insert_new(
                Impression,
                ["member_id", "recipe_id", "row", "version", "shown"],
                [(*place, moment) for place, moment in batch if place[0] in present],
            )
    for member, recipe, moment in opened:
        if (cause := causes(member, recipe, moment).first()) and not cause.opened:
            Impression.objects.filter(pk=cause.pk).update(opened=moment)


def causes(member: Any, recipe: Any, moment: Any) -> QuerySet[Impression]:
    """The showings that may have led to an act. The first, which is the latest, gets the credit."""
    return Impression.objects.filter(
        member=member, recipe_id=recipe, shown__lte=moment, shown__gt=moment - CREDITED
    ).order_by("-shown")


def of_member(member: Member) -> list[dict[str, Any]]:
    """Everything recorded about the member, as JSON takes it."""
    return [
        {
            "recipe": each.recipe_id,
            "row": each.row,
            "model_version": each.version or None,
            "shown": each.shown.isoformat(),
            "opened": each.opened and each.opened.isoformat(),
        }
        for each in member.impressions.order_by("pk").iterator()
    ]


def prune() -> None:
    Impression.objects.filter(shown__lt=timezone.now() - KEPT).delete()
