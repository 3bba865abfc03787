"""A recipe as one cook wants it today: for so many people, and in their units."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rest_framework import serializers

from recipes.importers.records import Amounts
from recipes.models import Recipe
from recipes.paging import Query
from recipes.parsing import scaling, steps
from recipes.parsing.amounts import System

MAX_SERVINGS, MAX_SCALE = 10_000, 100


class Wishes(Query):
    """The query parameters of the page, of cook mode and of the API."""

    servings = serializers.FloatField(
        min_value=0.1,
        max_value=MAX_SERVINGS,
        default=None,
        help_text="If the recipe states its own.",
    )
    scale = serializers.FloatField(
        min_value=1 / MAX_SCALE, max_value=MAX_SCALE, default=1, help_text="Or else a factor."
    )
    units = serializers.ChoiceField(
        [system.value for system in System], default=None, help_text="Leave it out for as written."
    )


@dataclass(frozen=True)
class Step:
    heading: str
    text: str
    timers: list[steps.Timer]


@dataclass(frozen=True)
class Adjusted:
    recipe: Recipe
    scale: float = 1
    units: System | None = None

    @property
    def scalable(self) -> bool:
        return self.recipe.amounts == Amounts.FULL and any(
            line.quantity for line in self.recipe.lines
        )

    @property
    def servings(self) -> float | None:
        return self.recipe.servings and round(self.recipe.servings * self.scale, 4)

    @property
    def makes(self) -> str:
        return scaling.adjusted(self.recipe.makes, self.scale)

    @cached_property
    def ingredients(self) -> list[str]:
        units = self.units if self.scalable else None
        return [
            scaling.adjusted(line, self.scale, units) + self._caveat(line)
            for line in self.recipe.ingredients
        ]

    def _caveat(self, line: str) -> str:
        """A number that could not be read as an amount must not pass for a scaled one."""
        if self.scale == 1 or not any(map(str.isnumeric, line)):
            return ""
        missed = scaling.adjusted(line, 2) == scaling.adjusted(line, 3)
        return " (not scaled)" if missed else ""

    @cached_property
    def steps(self) -> list[Step]:
        """Their amounts are not scaled: a step's numbers are also times, tins and temperatures."""
        headings = self.recipe.step_headings
        return [
            Step(
                headings.get(str(at), ""),
                steps.with_temperatures(text, self.units),
                steps.timers(text),
            )
            for at, text in enumerate(self.recipe.steps)
        ]


def adjust(recipe: Recipe, wishes: dict[str, Any]) -> Adjusted:
    """`wishes` are validated Wishes. A recipe without usable amounts is never scaled."""
    servings, scale, units = (wishes.get(name) for name in ("servings", "scale", "units"))
    if servings and recipe.servings:
        scale = servings / recipe.servings
    return Adjusted(
        recipe, scale if scale and Adjusted(recipe).scalable else 1, units and System(units)
    )
