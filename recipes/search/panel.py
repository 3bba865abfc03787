"""The filters beside a list of results, as the page shows them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import QueryDict

from recipes.parsing.cuisines import cuisine_name
from recipes.parsing.foods import ALLERGENS
from recipes.parsing.meals import MEALS
from recipes.restrictions import DIETS
from recipes.search.choices import STEPS
from recipes.search.counts import Choice
from recipes.search.parameters import MAX_VALUES, split

# Parameter: its legend, how to name any value of it, and whether several can be chosen.
_GROUPS = {
    "meal": ("Meal", "{}", True),
    "max_minutes": ("Total time", "{} minutes or less", False),
    "diet": ("Diet", "{}", True),
    "cuisine": ("Cuisine", "{}", True),
    "include": ("With", "{}", True),
    "exclude": ("Without", "{}", True),
    "allergy": ("Allergic to", "{}", True),
    "min_rating": ("Rating", "{} stars or more", False),
    "max_calories": ("Calories a serving", "{} kcal or less", False),
    "min_calories": ("Fewest calories", "{} kcal or more", False),
}
_UNCOUNTED: dict[str, Mapping[str, str]] = {
    "meal": MEALS,
    "max_minutes": {str(step.limit): step.label for step in STEPS if step.field == "minutes"},
    "diet": {key: diet.label for key, diet in DIETS.items()},
    "allergy": ALLERGENS,
}
_TYPED = ("include", "exclude")
_IN_VIEW = {"cuisine": 6, "include": 5, "allergy": 0, "meal": 5}


@dataclass(frozen=True)
class Option:
    group: str
    value: str
    label: str
    number: int | None
    chosen: bool
    exact: bool = True

    @property
    def id(self) -> str:
        return f"{self.group}-{self.value.encode().hex()}"

    @property
    def count(self) -> str:
        if self.number is None:
            return ""
        two_figures = round(self.number, 2 - len(str(self.number)))
        return f"{self.number:,}" if self.exact else f"≈{two_figures:,}"


@dataclass(frozen=True)
class Group:
    name: str
    legend: str
    several: bool
    typed: bool  # has a box for any other value
    options: list[Option]
    folded: list[Option]

    @property
    def chosen(self) -> list[Option]:
        return [option for option in self.options if option.chosen]


def groups(given: QueryDict, facets: Mapping[str, list[Choice]]) -> list[Group]:
    """Whatever is in force is shown ticked, even if it is no usual choice, so it can be undone."""
    found = []
    for name, (legend, pattern, several) in _GROUPS.items():
        chosen = split(given.getlist(name))[:MAX_VALUES]
        options = [
            Option(name, each.value, each.label, each.count, each.value in chosen, each.exact)
            for each in facets.get(name, ())
            if each.count or each.value in chosen
        ]
        if name not in facets:
            usual = _UNCOUNTED.get(name, {}).items()
            options = [Option(name, value, label, None, value in chosen) for value, label in usual]
        offered = {option.value for option in options}
        spell = cuisine_name if name == "cuisine" else pattern.format
        options[:0] = [
            Option(name, v, spell(v).capitalize(), None, True) for v in chosen if v not in offered
        ]
        fold = _IN_VIEW.get(name, len(options))
        shown = options[:fold] + [each for each in options[fold:] if each.chosen]
        folded = [each for each in options[fold:] if not each.chosen]
        if options or name in _TYPED:
            found.append(Group(name, legend, several, name in _TYPED, shown, folded))
    return found
