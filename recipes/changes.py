"""The log of changed recipes, which each host's search index follows."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from recipes import bulk
from recipes.models import Catalogue, Change


@transaction.atomic(savepoint=False)
def record(recipe_ids: Collection[int], *, instructive: bool = True) -> None:
    """Call this last in the transaction that added, changed or deleted the recipes.

    The counter stays locked until the commit, so revisions become visible in order and a
    follower never skips one. A model's own predictions are not `instructive`.
    """
    ids = set(recipe_ids)
    counted = {"revision": F("revision") + len(ids), "lessons": F("lessons") + int(instructive)}
    while not Catalogue.objects.update(**counted):
        Catalogue.current()  # which makes the row
    first = Catalogue.current().revision - len(ids) + 1
    Change.objects.filter(recipe_id__in=ids).delete()
    bulk.insert(Change, ["revision", "recipe_id"], list(enumerate(sorted(ids), first)))


def since(revision: int, limit: int) -> list[tuple[int, int]]:
    """The next (revision, recipe id) pairs, oldest first."""
    later = Change.objects.filter(revision__gt=revision).order_by("revision")
    return list(later.values_list("revision", "recipe_id")[:limit])
