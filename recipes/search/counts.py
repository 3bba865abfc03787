"""How many recipes match, how many were hidden, and how many each choice of filter would give."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tantivy import Query

from recipes import marks, restrictions
from recipes.parsing.cuisines import cuisine_name, lineage
from recipes.parsing.foods import TRAITS
from recipes.parsing.meals import MEALS
from recipes.restrictions import DIETS
from recipes.search.choices import STEPS, passing
from recipes.search.clauses import EVERYTHING, all_of, term, without_marks
from recipes.search.documents import SAMPLES
from recipes.search.filters import Filters
from recipes.search.reading import View

EXACT_UP_TO = 10_000  # matches. Beyond it, foods and the causes of hiding are estimated
ENOUGH = 600  # recipes in a sample
_FOODS_SHOWN, _EXCLUSIONS_SHOWN = 12, 3
_MOST_TALLIED = max(_FOODS_SHOWN, len(MEALS) + 1)


@dataclass(frozen=True)
class Hidden:
    """Recipes that match but for the restrictions. Each counts once, under its first cause."""

    contains: int = 0
    may_contain: int = 0
    unknown: int = 0
    avoiding: tuple[str, ...] = ()
    exact: bool = True  # of the causes; their total always is

    @property
    def total(self) -> int:
        return self.contains + self.may_contain + self.unknown


@dataclass(frozen=True)
class Totals:
    count: int
    hidden: Hidden


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    count: int
    exact: bool = True


Facets = dict[str, list[Choice]]  # by parameter


def totals(view: View, matching: Query, filters: Filters) -> Totals:
    return _totals(view, matching, filters, view.count(filters.narrow(matching)))


def with_facets(view: View, matching: Query, filters: Filters) -> tuple[Totals, Facets]:
    """A choice that would replace or join one in force is counted without that."""
    diets = "lenient_diets" if filters.restrictions.show_uncertain else "diets"
    fields = {"cuisine": "cuisine", "meal": "meal", "diet": diets}
    fields |= {step.parameter: "steps" for step in STEPS}
    tallies = view.tallies(filters.narrow(matching), fields.values())
    found = {name: tallies[field] for name, field in fields.items()}
    for name in fields.keys() & filters.wishes.keys():
        others = filters.narrow(matching, apart_from=name)
        found[name] = view.tallies(others, [fields[name]])[fields[name]]

    total = _totals(view, matching, filters, sum(found["diet"].values()))
    choices = {
        "cuisine": [
            Choice(slug, cuisine_name(slug), count)
            for slug, count in with_regions(found["cuisine"].items()).items()
        ],
        "meal": [Choice(m, MEALS[m], found["meal"][m]) for m in MEALS if m in found["meal"]],
        "diet": [
            Choice(key, diet.label, passing(bit, found["diet"]))
            for bit, (key, diet) in enumerate(DIETS.items())
        ],
        **_foods(view, matching, filters, total),
    }
    for bit, step in enumerate(STEPS):
        if step.parameter != "max_minutes" or step.field == filters.time_field:
            choice = Choice(str(step.limit), step.label, passing(bit, found[step.parameter]))
            choices.setdefault(step.parameter, []).append(choice)
    return total, choices


def _totals(view: View, matching: Query, filters: Filters, shown: int) -> Totals:
    theirs, wanted = filters.restrictions, all_of(matching, *filters.wishes.values())
    names = {mark.partition(":")[2] for mark in theirs.forbidden}
    avoiding = tuple(sorted({TRAITS.get(each, each).lower() for each in names}))
    total = view.count(wanted) if theirs.hidden else shown
    if total == shown:
        return Totals(shown, Hidden(avoiding=avoiding))
    sample, exact = _sample(wanted, total, total - shown)
    stages = (theirs.forbidden, theirs.hidden - {marks.UNKNOWN}, theirs.hidden)
    size, left = (total, {theirs.hidden: shown}) if exact else (view.count(sample), {})
    left |= {each: view.count(without_marks(sample, each)) for each in {*stages} - left.keys()}
    lost = [size - left[each] for each in stages]
    sure, likely = (round((total - shown) * n / lost[-1]) if n else 0 for n in lost[:2])
    return Totals(shown, Hidden(sure, likely - sure, total - shown - likely, avoiding, exact))


def _foods(view: View, matching: Query, filters: Filters, total: Totals) -> Facets:
    """The commonest. Avoiding one hides more than list it: chicken stock as well as chicken."""
    shown = total.count
    sample, exact = _sample(matching, shown + total.hidden.total, shown)
    sample = filters.narrow(sample)
    tallies = view.tallies(sample, ["notable", "meal"], _MOST_TALLIED)
    foods, size = _largest_first(tallies["notable"].items()), sum(tallies["meal"].values())

    def choice(food: str, count: int) -> Choice:
        return Choice(food, food.capitalize(), round(count * shown / size), exact)

    def left_without(food: str) -> int:
        more = filters.restrictions | restrictions.build(foods=[food])
        return view.count(without_marks(sample, more.hidden - filters.restrictions.hidden))

    return {
        "include": [choice(*each) for each in foods[:_FOODS_SHOWN]],
        "exclude": [choice(food, left_without(food)) for food, _ in foods[:_EXCLUSIONS_SHOWN]],
    }


def _sample(query: Query, matches: int, counted: int) -> tuple[Query, bool]:
    """The smallest that leaves enough of those to be `counted`, and whether it is every match."""
    rates = [rate for rate in SAMPLES if counted >= ENOUGH * rate]
    if matches <= EXACT_UP_TO or not rates:
        return query, True
    return all_of(query, term("sample", str(rates[-1]))), False


def cuisines(view: View) -> dict[str, int]:
    return with_regions(view.tallies(EVERYTHING, ["cuisine"])["cuisine"].items())


def with_regions(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Largest first. A region's count includes those of its cuisines."""
    total: Counter[str] = Counter()
    for slug, count in counts:
        for each in lineage(slug) if slug else ():
            total[each] += count
    return dict(_largest_first(total.items()))


def _largest_first(counts: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    return sorted(counts, key=lambda each: (-each[1], each[0]))
