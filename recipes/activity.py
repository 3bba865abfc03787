"""Which recipes each member has reviewed, noted, collected or given feedback on, and when."""

from datetime import datetime

from accounts.models import Member
from recipes.models import Activity


def lock(member: Member) -> None:
    """Call this first in the transaction, so that one member's writes commit in order."""
    list(Member.objects.select_for_update(no_key=True).filter(pk=member.pk).values_list("pk"))


def record(member: Member, recipe_id: int) -> None:
    member.activity.filter(recipe_id=recipe_id).delete()
    Activity.objects.create(member=member, recipe_id=recipe_id)


def latest(member: Member) -> tuple[int, datetime] | None:
    """Changes whenever the member's history does."""
    return member.activity.order_by("-pk").values_list("pk", "moment").first()


def if_acquainted(member: Member | None, recipe_id: int) -> Member | None:
    """The member, if they ever did anything with the recipe. One query then saves several."""
    return member if member and member.activity.filter(recipe_id=recipe_id).exists() else None
