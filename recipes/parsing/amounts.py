"""Amounts as a cook would write them, and in the units that a cook would choose."""

import math
from dataclasses import dataclass
from enum import StrEnum

from recipes.parsing.plurals import inflected


class System(StrEnum):
    METRIC = "metric"
    US = "us"


# In ml, g and cm. A kitchen's cup and spoons are round, and keep their ratios.
VOLUMES: dict[str, float] = {
    "ml": 1,
    "cl": 10,
    "dl": 100,
    "l": 1000,
    "tsp": 5,
    "tbsp": 15,
    "fl oz": 30,
    "cup": 240,
    "pint": 480,
    "quart": 960,
    "gallon": 3840,
}
WEIGHTS = {"mg": 0.001, "g": 1, "kg": 1000, "oz": 28.35, "lb": 453.6}
LENGTHS: dict[str, float] = {"cm": 1, "inch": 2.54}
SIZES = VOLUMES | WEIGHTS | LENGTHS
METRIC = frozenset(("ml", "cl", "dl", "l", "mg", "g", "kg", "cm"))
SPOONS = frozenset(("tsp", "tbsp"))  # at home in both systems

# Each unit with the least amount for which it is chosen, largest first.
_LADDERS: dict[System, tuple[dict[str, float], ...]] = {
    System.METRIC: ({"l": 1, "ml": 0}, {"kg": 1, "g": 0}, {"cm": 0}),
    System.US: ({"cup": 0.25, "tbsp": 1, "tsp": 0}, {"lb": 1, "oz": 0}, {"inch": 0}),
}
# Outside these, a scaled amount reads better in another unit: 24 tsp, or 1/16 cup.
_COMFORTABLE = {
    "tsp": (0, 5.9),
    "tbsp": (0.5, 11.9),
    "cup": (0.25, math.inf),
    "lb": (0.25, math.inf),
    **dict.fromkeys(("g", "ml"), (0, 999.9)),
    **dict.fromkeys(("kg", "l"), (0.5, math.inf)),
}

_QUARTERS = {0: "", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_EIGHTHS = _QUARTERS | {1 / 8: "⅛", 3 / 8: "⅜", 5 / 8: "⅝", 7 / 8: "⅞"}
_SLIVERS = _EIGHTHS | {1 / 5: "⅕", 1 / 6: "⅙", 1 / 12: "1/12", 1 / 16: "1/16", 1 / 32: "1/32"}
TOLERANCE = 0.15  # a fraction further off than this gives way to decimals


def written(quantity: float, unit: str | None, quantity_max: float | None = None) -> str:
    """For example "1½ cups", "1.25 kg", "2–3 cloves" or "4"."""
    number = Amount(quantity, unit, quantity_max)
    return f"{number.figures} {inflected(unit, number.plural)}" if unit else number.figures


def system_of(unit: str | None) -> System | None:
    if unit not in SIZES or unit in SPOONS:
        return None
    return System.METRIC if unit in METRIC else System.US


@dataclass(frozen=True, slots=True)
class Amount:
    quantity: float
    unit: str | None
    quantity_max: float | None = None

    def __str__(self) -> str:
        return written(self.quantity, self.unit, self.quantity_max)

    @property
    def figures(self) -> str:
        write = _decimal if self.unit in METRIC else _fraction
        ends = (self.quantity, self.quantity_max or self.quantity)
        return "–".join(dict.fromkeys(map(write, ends)))

    @property
    def plural(self) -> bool:
        most = self.quantity_max or self.quantity
        return most > 1 and _fraction(most) != "1"

    def times(self, factor: float) -> "Amount":
        scaled = self._as(self.unit, factor)
        least, most = _COMFORTABLE.get(self.unit or "", (0, math.inf))
        if least <= scaled.quantity <= most:
            return scaled
        return scaled._in(System.METRIC if self.unit in METRIC else System.US)

    def converted(self, system: System) -> "Amount":
        """A volume stays a volume, because what a cup weighs depends on what is in it."""
        if system_of(self.unit) in (None, system):
            return self
        exact = self._in(system)
        if system is System.US:
            return exact
        return Amount(_round(exact.quantity), exact.unit, _round(exact.quantity_max or 0) or None)

    def _in(self, system: System) -> "Amount":
        unit = self.unit or ""
        kind = next(i for i, sizes in enumerate((VOLUMES, WEIGHTS, LENGTHS)) if unit in sizes)
        base = self.quantity * SIZES[unit]
        ladder = _LADDERS[system][kind]
        best = next(name for name, least in ladder.items() if base >= least * SIZES[name] * 0.99)
        return self._as(best, SIZES[unit] / SIZES[best])

    def _as(self, unit: str | None, factor: float) -> "Amount":
        most = self.quantity_max and self.quantity_max * factor
        return Amount(self.quantity * factor, unit, most)


def _round(value: float) -> float:
    """A pound is 450 g, not 454: a conversion should not look more exact than its recipe."""
    if value >= 50:
        step = 5 if value < 250 else 10
        return round(value / step) * step
    if value >= 5:
        return round(value)
    return float(f"{value:.{3 if 1 <= value < 2 else 2}g}")


def _decimal(value: float) -> str:
    places = max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0
    return f"{value:.{places}f}".rstrip("0").rstrip(".") if places else f"{value:.0f}"


def _fraction(value: float) -> str:
    whole, rest = divmod(value, 1)
    fractions = _SLIVERS if value < 1 else _EIGHTHS if value < 3 else _QUARTERS
    nearest = min(fractions, key=lambda fraction: abs(fraction - rest))
    if not value or abs(nearest - rest) > value * TOLERANCE:
        return _decimal(float(f"{value:.2g}"))
    return f"{int(whole) + int(nearest) or ''}{fractions[nearest]}"
