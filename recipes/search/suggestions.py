"""Recipes to offer while someone types."""

from tantivy import Query

from recipes.cards import Card, cards
from recipes.parsing.words import words
from recipes.restrictions import Restrictions
from recipes.search import ranking, spelling
from recipes.search.clauses import NOTHING, all_of, any_term, at_least, term
from recipes.search.documents import SCHEMA
from recipes.search.filters import Filters
from recipes.search.ranking import Band
from recipes.search.reading import View, with_view
from recipes.search.terms import name, terms

SHOWN = 8
_SHORTEST = 2  # letters
_ENDINGS = 20


@with_view
def suggest(view: View, text: str, restrictions: Restrictions) -> list[Card]:
    """Popular recipes with these words in their titles, the last perhaps unfinished."""
    typed = words(text)
    if len("".join(typed)) < _SHORTEST:
        return []
    filters = Filters(restrictions)
    ids = _titled(view, typed, filters)
    if len(ids) < SHOWN and (respelt := spelling.respelt(view, typed)) != terms(text):
        ids += _titled(view, respelt, filters)
    distinct: dict[str, Card] = {}
    for card in cards(ids, restrictions):
        distinct.setdefault(name(terms(card.title)), card)
    return list(distinct.values())[:SHOWN]


def _titled(view: View, typed: list[str], filters: Filters) -> list[int]:
    if not typed:
        return []
    start = terms(" ".join(typed[:-1]))
    endings = [w for w, _ in view.searcher.terms_with_prefix("title", typed[-1], limit=_ENDINGS)]
    unfinished = all_of(*(term("title", word) for word in start), any_term("title", endings))
    # Also as a finished word, which may be a synonym or the "and" of "mac and cheese".
    whole = terms(" ".join(typed))
    finished = all_of(*(term("title", word) for word in whole)) if whole else NOTHING
    likely = finished if endings[:1] == [typed[-1]] or typed[-1] not in whole else NOTHING
    if start and endings:
        pairs = [Query.phrase_query(SCHEMA, "title", [start[-1], word]) for word in endings[:5]]
        likely = all_of(unfinished, at_least(1, pairs))
    others = all_of(at_least(1, [unfinished, finished]), but_not=[likely])
    found = ranking.places(view, [[Band(likely)], [Band(others)]], filters, "popular", 3 * SHOWN)
    return [place.id for place in found]
