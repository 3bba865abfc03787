"""Members' reviews, and the totals kept on each recipe."""

from collections.abc import Collection, Sequence

from django.db import connection, transaction
from django.db.models import Count, F, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import Member
from recipes import activity, changes, timeline
from recipes.access import not_private
from recipes.models import Recipe, Review

MAX_TEXT = 5000

Page = tuple[Sequence[Review], str | None]  # as recipes.timeline gives it


def shown(recipe: Recipe) -> QuerySet[Review]:
    return recipe.reviews.filter(hidden=None)


def about(recipe: Recipe, cursor: str, size: int) -> Page:
    rows = shown(recipe).select_related("member", "reviewer")
    return timeline.page(rows, "written", cursor, size, some_undated=True)


def by(member: Member, cursor: str, size: int) -> Page:
    """Each has its recipe's `title`."""
    rows = member.reviews.filter(not_private(member, "recipe__"))
    return timeline.page(rows.annotate(title=F("recipe__title")), "written", cursor, size)


def spread(recipe: Recipe) -> list[int]:
    """How many gave one star, two, and so on."""
    counts = dict(shown(recipe).values_list("rating").annotate(Count("pk")))
    return [counts.get(stars, 0) for stars in range(1, 6)]


@transaction.atomic
def write(member: Member, recipe: Recipe, *, rating: int | None, text: str = "") -> Review | None:
    """Set the member's review. With neither stars nor words, there is none."""
    activity.lock(member)
    if not _lock([recipe.pk]):
        raise Http404("The recipe has just been deleted.")
    mine = Review.objects.filter(member=member, recipe=recipe)
    review = mine.first()
    if (rating, text) == ((review.rating, review.text) if review else (None, "")):
        return review  # a retry must not move it to the top of the member's history
    if rating or text:  # in place, so that rewriting it sheds neither a report nor being hidden
        review = review or Review(member=member, recipe=recipe)
        review.rating, review.text, review.written = rating, text, timezone.now()
        review.save()
    else:
        mine.delete()
        review = None
    activity.record(member, recipe.pk)
    _recount_locked([recipe.pk])
    return review


@transaction.atomic(savepoint=False)
def recount(recipe_ids: Collection[int]) -> None:
    """Totals are counted afresh under a lock, so they are exact however writers interleave."""
    _lock(recipe_ids)
    _recount_locked(recipe_ids)


def _recount_locked(recipe_ids: Collection[int]) -> None:
    # The ORM would read each recipe's reviews three times, once for each column.
    with connection.cursor() as cursor:
        cursor.execute(f"""
            UPDATE recipes_recipe SET (rating_mean, rating_count, review_count) = (
                SELECT AVG(rating), COUNT(rating), COUNT(*) FROM recipes_review
                WHERE recipe_id = recipes_recipe.id AND hidden IS NULL
            ) WHERE id IN ({",".join(f"{pk:d}" for pk in recipe_ids) or "NULL"})""")
    changes.record(recipe_ids)


def _lock(recipe_ids: Collection[int]) -> int:
    """Returns how many of them still exist."""
    # In id order against deadlock; without the key, so that members may still save them.
    recipes = Recipe.objects.select_for_update(no_key=True).filter(pk__in=recipe_ids)
    return len(recipes.order_by("pk").values_list("pk"))
