"""Varied, seeded requests, so that no cache of answers helps."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlencode

from recipes.search.sorts import KEYS

API = "/api/v1"


@dataclass(frozen=True)
class Scenario:
    address: Callable[[], str]
    caller: str = ""  # a key of the cast's tokens
    method: str = "GET"
    body: Callable[[], dict] | None = None


def scenarios(cast: dict, seed: int, fetch: Callable[[str], dict]) -> dict[str, Scenario]:
    """`fetch` gets an anonymous API answer, for finding deep pages."""
    rng, hot = random.Random(seed), cast["most_reviewed"]
    cuisines = sorted({each["cuisine"] for each in cast["recipes"]} - {""})

    def any_recipe(key="id"):
        return rng.choice(cast["recipes"])[key]

    def words():
        """The end of a title, so that words are asked for as often as they are used."""
        return " ".join(any_recipe("title").split()[-rng.randint(1, 3) :])

    def typo():
        place = rng.randrange(len(text := words()))
        return text[:place] + text[place + 1 :]

    def pantry():
        return sorted({food for _ in range(2) for food in any_recipe("foods")[:8]} | {"egg"})

    def ask(path, caller="", **query):
        return Scenario(lambda: f"{path}?{urlencode(drawn(query), doseq=True)}", caller)

    def write(method, pattern, **body):
        return Scenario(about(API + pattern).address, "rater", method, lambda: drawn(body))

    def drawn(values):
        return {name: draw() for name, draw in values.items()}

    def about(pattern, caller=""):
        return Scenario(lambda: pattern.format(any_recipe()), caller)

    deep = [f"{API}/recipes/?sort=rating&page_size=100"]
    while len(deep) < 40 and (following := fetch(deep[-1])["next"]):
        deep.append(following[following.index(API) :])
    browsing = {"sort": lambda: rng.choice(KEYS), "max_minutes": lambda: rng.randint(20, 300)}
    two_figures = {"calories": lambda: rng.randint(99, 900), "minutes": browsing["max_minutes"]}
    two_more = {"protein": lambda: rng.randint(2, 50), "ingredients": lambda: rng.randint(4, 14)}
    return {
        "floor": ask("/floor/", ids=lambda: ",".join(str(any_recipe()) for _ in range(24))),
        "list": ask(f"{API}/recipes/", **browsing),
        "list, deep": Scenario(
            lambda: rng.choice(deep[len(deep) // 2 :]).replace("size=100", "size=24")
        ),
        "list, strict": ask(f"{API}/recipes/", "strict", **browsing),
        "search": ask(f"{API}/recipes/", q=words),
        "search, typo": ask(f"{API}/recipes/", q=typo),
        "search, strict": ask(f"{API}/recipes/", "strict", q=words),
        "search, facets": ask(f"{API}/recipes/", q=words, facets=lambda: "true"),
        "suggest": ask(f"{API}/recipes/suggest/", q=lambda: words()[:6]),
        "pantry": ask(f"{API}/recipes/pantry/", have=pantry),
        "pantry, strict": ask(f"{API}/recipes/pantry/", "strict", have=pantry),
        "closest": ask(f"{API}/recipes/closest/", **two_figures),
        "closest, four figures": ask(f"{API}/recipes/closest/", **two_figures, **two_more),
        "detail": about(API + "/recipes/{}/"),
        "detail, member": about(API + "/recipes/{}/", "20"),
        "detail, most reviewed": ask(f"{API}/recipes/{hot}/"),
        "reviews, most reviewed": ask(f"{API}/recipes/{hot}/reviews/"),
        "similar": about(API + "/recipes/{}/similar/"),
        "similar, strict": about(API + "/recipes/{}/similar/", "strict"),
        "similar, latent": ask(f"{API}/recipes/{hot}/similar/", by=lambda: "latent"),
        "rating": write("PUT", "/recipes/{}/review/", rating=lambda: rng.randint(1, 5)),
        "rating, most reviewed": write("PUT", f"/recipes/{hot}/review/", text=words),
        "feed, after a rating": ask(f"{API}/feed/", "rater"),
        **{f"feed, {who}": ask(f"{API}/feed/", who) for who in ("0", "20", "5000", "strict")},
        "feed, anonymous": ask(f"{API}/feed/"),
        "save": write("PUT", "/recipes/{}/feedback/saved/"),
        "note": write("PUT", "/recipes/{}/note/", text=words),
        "preferences": write("PATCH", "/me/", excluded_foods=lambda: any_recipe("foods")[:1]),
        "write a recipe": write("POST", "/me/recipes/", title=words, ingredients=pantry),
        "guess": write("POST", "/cuisines/predict/", ingredients=pantry),
        "fill the week": write("POST", "/me/plan/fill/", revision=count().__next__),
        "shopping list": ask(f"{API}/me/plan/shopping/", "rater"),
        "page: sign in": ask("/accounts/login/"),
        "page: sign up": ask("/accounts/signup/"),
        "page: home, anonymous": ask("/"),
        "page: home": ask("/", "20"),
        "page: home, 5000": ask("/", "5000"),
        "page: home, strict": ask("/", "strict"),
        "page: browse": ask("/recipes/", **browsing),
        "page: browse, strict": ask("/recipes/", "strict", **browsing),
        "page: search": ask("/recipes/", "20", q=words),
        "page: search, strict": ask("/recipes/", "strict", q=words),
        "page: pantry": ask("/recipes/pantry/", have=pantry),
        "page: recipe": about("/recipes/{}/", "20"),
        "page: most reviewed": ask(f"/recipes/{hot}/", "20"),
        "page: cuisine": Scenario(lambda: f"/cuisines/{rng.choice(cuisines)}/"),
        "page: my ratings, 5000": ask("/me/ratings/", "5000"),
        "page: taste, 5000": ask("/me/taste/", "5000"),
        "page: Django's list of recipes": ask("/admin/data/recipes/recipe/", "admin"),
    }


def visit(route: str, cast: dict, seed: int) -> Scenario:
    """An admin's GET of a URL pattern, with likely values in its gaps."""
    rng = random.Random(f"{seed}{route}")

    def address() -> str:
        recipe = rng.choice(cast["recipes"])
        gaps = {"kind": "data" if "insights" in route else "saved", "key": "discover"}
        gaps |= dict.fromkeys(("id", "pk"), recipe["id"] if "recipes/" in route else 1)
        gaps["slug"] = next((slug for part, slug in cast["slugs"].items() if part in route), None)
        return re.sub(r"<\w+:(\w+)>", lambda gap: str(gaps.get(gap[1])), route)

    return Scenario(address, "admin")
