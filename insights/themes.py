"""Themes as a member sees them: always checked against the catalogue as it is now."""

from dataclasses import dataclass

from insights.models import Theme
from recipes import cards
from recipes.cards import Card
from recipes.restrictions import Restrictions

EXAMPLES = 3
SEARCHED = 24  # of each theme's best, for examples


@dataclass(frozen=True)
class Offer:
    slug: str
    name: str
    foods: list[str]
    examples: list[Card]


def offered(theirs: Restrictions) -> list[Offer]:
    """The largest first, leaving out those whose best recipes are all hidden from the member."""
    themes = list(Theme.objects.order_by("pk"))
    for depth in (EXAMPLES, SEARCHED):  # the first few will do, unless one is hidden
        best = [each.recipes[:depth] for each in themes]
        allowed = cards.allowed([pk for ids in best for pk in ids], theirs)
        if all(map(allowed.issuperset, best)):
            break
    firsts = [[pk for pk in ids if pk in allowed][:EXAMPLES] for ids in best]
    found = {card.id: card for card in cards.cards([pk for ids in firsts for pk in ids], theirs)}
    return [
        Offer(theme.slug, theme.name, theme.foods, examples)
        for theme, ids in zip(themes, firsts, strict=True)
        if (examples := [found[pk] for pk in ids if pk in found])
    ]


def page(theme: Theme, theirs: Restrictions, start: int, size: int) -> cards.Page:
    rest = theme.recipes[start:]
    allowed = cards.allowed(rest, theirs)
    ids = [pk for pk in rest if pk in allowed]
    following = theme.recipes.index(ids[size]) if len(ids) > size else None
    return cards.cards(ids[:size], theirs), following
