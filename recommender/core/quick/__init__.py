"""How long a recipe takes when it does not say. See docs/times.md.

Safe to import in a web process:

    Method(title, ingredients, steps, calories, rating_mean, review_count, reviews="")
    Estimator(arrays).predict(methods) -> list[Estimate]    Estimate: .minutes or None, .quick
    contradiction(minutes, steps) -> str | None             the step that belies a stated time

For training and evaluation, where `minutes` are the methods' stated times:

    fitting.fit(methods, minutes) -> dict[str, np.ndarray]
    comparison.compare(methods, minutes) -> Comparison
"""

from recommender.core.quick.estimator import Estimate, Estimator
from recommender.core.quick.features import Method
from recommender.core.quick.steps import contradiction

__all__ = ["Estimate", "Estimator", "Method", "contradiction"]
