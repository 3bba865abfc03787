"""Reasons, as a cook reads them."""

from collections.abc import Sequence
from dataclasses import replace

from recipes import cards
from recipes.cards import Card
from recipes.parsing.cuisines import cuisine_name
from recipes.restrictions import Restrictions
from recommender.core.data import Pick, Reason, Why

_PHRASES = {
    Why.SIMILAR: "Similar to {recipe}",
    Why.ALSO_LIKED: "Cooks who liked {recipe} liked this",
    Why.SIMILAR_COOKS: "Liked by cooks with your taste",
    Why.CUISINE: "You like {cuisine} food",
    Why.AUTHOR: "By the author of {recipe}",
    Why.TRENDING: "Much liked lately",
    Why.POPULAR: "Popular here",
    Why.WELL_RATED: "Rated highly",
    Why.SEASON: "Often cooked at this time of year",
    Why.NEW: "Recently added",
    Why.PREDICTED: "The kind of recipe that you rate well",
    Why.AGAIN: "You have had this before",
    Why.VARIETY: "Something to try",
}


def with_reasons(picks: Sequence[Pick], theirs: Restrictions) -> list[Card]:
    reasons = {pick.recipe: pick.reason for pick in picks}
    # Only a recipe that is still public is named.
    named = list({reason.recipe for reason in reasons.values() if reason.recipe})
    titles = {card.id: card.title for card in cards.cards(named, Restrictions())}
    return [
        replace(card, reason=_phrase(reasons[card.id], card, titles))
        for card in cards.cards(list(reasons), theirs)
    ]


def _phrase(reason: Reason, card: Card, titles: dict[int, str]) -> str:
    if reason.kind == Why.POPULAR and card.rating_count < 2:
        return _PHRASES[Why.VARIETY]
    return _PHRASES[reason.kind].format(
        recipe=titles.get(reason.recipe or 0, "one of your favourites"),
        cuisine=cuisine_name(reason.cuisine or ""),
    )
