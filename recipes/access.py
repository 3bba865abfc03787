"""Who may open a recipe."""

from collections.abc import Iterator
from typing import Any

from django.db.models import BigIntegerField, Q, QuerySet
from django.http import Http404

from accounts.models import Member
from recipes.models import Recipe


def not_private(member: Member | None, through: str = "") -> Q:
    """Leaves out other members' private recipes, for rows that reach one `through` "recipe__"."""
    public = Q(**{f"{through}listed": True}) | Q(**{f"{through}owner": None})
    return public | Q(**{f"{through}owner": member}) if member else public


def visible_recipe(pk: int, member: Member | None) -> Recipe:
    """An import that is out of the lists still opens for staff, and for those who have used it.

    A private recipe opens for its owner alone.
    """
    # Most requests ask, and the ORM takes longer to list the columns than to read them.
    sql = f"SELECT * FROM {Recipe._meta.db_table} WHERE id = %s"
    for recipe in Recipe.objects.raw(sql, [min(pk, BigIntegerField.MAX_BIGINT)]):
        if recipe.listed or (member and _opens_unlisted(recipe, member)):
            return recipe
    raise Http404("No Recipe matches the given query.")


def _opens_unlisted(recipe: Recipe, member: Member) -> bool:
    if recipe.owner_id:
        return recipe.owner_id == member.pk
    return member.is_staff or any(
        rows.filter(member=member, recipe=recipe).exists() for rows in members_rows()
    )


def members_rows() -> Iterator[QuerySet[Any]]:
    """The rows, of any app, that tie a member to a recipe."""
    for relation in Recipe._meta.related_objects:
        if hasattr(model := relation.related_model, "member") and relation.field.name == "recipe":
            yield model._default_manager.filter(member__isnull=False)
