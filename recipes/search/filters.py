"""What a request narrows the catalogue to."""

from dataclasses import dataclass, field
from functools import cached_property

from tantivy import Query

from recipes import marks, vocabulary
from recipes.parsing.foods.findings import Reading
from recipes.restrictions import Restrictions
from recipes.search.clauses import NOTHING, all_of, any_term, between, term, unscored, without_marks
from recipes.search.figures import stored


@dataclass(frozen=True)
class Filters:
    restrictions: Restrictions = field(default_factory=Restrictions)
    cuisine: tuple[str, ...] = ()  # any of these
    meal: tuple[str, ...] = ()  # any of these
    include: tuple[str, ...] = ()  # all of these foods, as people type them
    max_minutes: int | None = None
    estimates: bool = False  # whether an estimated time counts
    min_rating: float | None = None
    min_calories: int | None = None
    max_calories: int | None = None

    @property
    def time_field(self) -> str:
        return "likely_minutes" if self.estimates else "minutes"

    @cached_property
    def wishes(self) -> dict[str, Query]:
        """Every filter in use but the restrictions, by the name of its counts."""
        wishes = {}
        if self.cuisine:
            wishes["cuisine"] = any_term("regions", self.cuisine)
        if self.meal:
            wishes["meal"] = any_term("meal", self.meal)
        if self.include:
            foods = vocabulary.current()
            wishes["include"] = all_of(*(_having(foods.read(text)) for text in self.include))
        for name, column, low, high in (
            ("max_minutes", self.time_field, None, self.max_minutes),
            ("min_rating", "stars", self.min_rating, None),
            ("max_calories", "calories", self.min_calories, self.max_calories),
        ):
            if (low, high) != (None, None):
                ends = [None if end is None else stored(column, end) for end in (low, high)]
                wishes[name] = between(column, *ends)
        return wishes

    def narrow(self, query: Query, *, apart_from: str = "") -> Query:
        """Those of its matches that pass, with the scores that they had."""
        wishes = [unscored(wish) for name, wish in self.wishes.items() if name != apart_from]
        return without_marks(all_of(query, *wishes), self.restrictions.hidden)


def _having(reading: Reading) -> Query:
    """The food or a kind of it, in the list of ingredients."""
    if reading.unknown:
        return all_of(*(term("marks", marks.WORD + word) for word in reading.unknown))
    if not reading.foods:
        return NOTHING
    return all_of(*(term("foods", food) for food in reading.foods))
