"""Forms, and the API's writes. What one needs first, such as a recipe to delete, is not timed."""

import io
import json
import random
import uuid
from collections.abc import Callable
from datetime import date, timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from benchmarks.site.scenarios import API, Scenario
from kitchen.models import Day

Send = Callable[[Scenario], bytes]


class Draws:
    """A value for each gap in an address or a body, by its name."""

    def __init__(self, cast: dict, seed: int, send: Send) -> None:
        self._cast, self._rng, self._send = cast, random.Random(seed), send
        picture = Image.effect_mandelbrot((1600, 1200), (-2, -1.2, 1, 1.2), 50)
        picture.save(file := io.BytesIO(), "JPEG")
        self._photo = file.getvalue()

    def __getitem__(self, name: str):
        return getattr(self, name)()

    def _api(self, method: str, path: str, body: dict | None = None, caller: str = "keeper"):
        scenario = Scenario(lambda: API + path, caller, method, body and (lambda: body))
        return json.loads(self._send(scenario) or "null")

    def recipe(self):
        return self._rng.choice(self._cast["recipes"])["id"]

    def name(self):
        return uuid.uuid4().hex

    def foods(self):
        return [*self._rng.choice(self._cast["recipes"])["foods"], "salt"]

    def lines(self):
        return "\n".join(self.foods())

    def stars(self):
        return self._rng.randint(1, 5)

    def date(self):
        return str(date(2024, 1, 1) + timedelta(self._rng.randint(1, 300)))

    def day(self):
        return self._rng.choice(Day.values)

    def photo(self):
        return SimpleUploadedFile("dish.jpg", self._photo)

    def page(self):
        recipe = {"@context": "https://schema.org", "@type": "Recipe", "name": self.name()}
        recipe["recipeIngredient"] = self.foods()
        page = f'<html><script type="application/ld+json">{json.dumps(recipe)}</script></html>'
        return SimpleUploadedFile("page.html", page.encode())

    def own(self):
        """The earlier ones go, so that a kept site stays its size."""
        for each in self._api("GET", "/me/recipes/")["results"]:
            self._api("DELETE", f"/me/recipes/{each['id']}/")
        draft = {"title": self.name(), "ingredients": self.foods()}
        return self._api("POST", "/me/recipes/", draft)["id"]

    def collection(self):
        """Never more than one, as a member may have only so many."""
        for each in self._api("GET", "/me/collections/")["results"]:
            self._api("DELETE", f"/me/collections/{each['id']}/")
        return self._api("POST", "/me/collections/", {"name": self.name()})["id"]

    def revision(self):
        return self._api("GET", "/me/plan/")["revision"]

    def item(self):
        self._api("PUT", f"/me/plan/days/{self.day()}/", {"recipe": self.recipe(), "pinned": False})
        return self._rng.choice(self._api("GET", "/me/plan/shopping/")["items"])["id"]

    def hot(self):
        return self._cast["most_reviewed"]

    def review(self):
        latest = self._api("GET", f"/recipes/{self.hot()}/reviews/")["results"]
        return self._rng.choice(latest)["id"]

    def report(self):
        self._api("PUT", f"/recipes/{self.hot()}/report/", {"review": self.review()})
        return self._api("GET", "/reports/", caller="admin")["results"][0]["id"]


def writes(cast: dict, seed: int, send: Send) -> dict[str, Scenario]:
    draws = Draws(cast, seed, send)
    table = [
        ("POST /recipes/{recipe}/review/", {"rating": draws.stars}),
        ("POST /recipes/{recipe}/feedback/saved/", {}),
        ("POST /recipes/{recipe}/note/", {"text": draws.lines}),
        ("POST /recipes/{recipe}/collect/", {"into": draws.collection}),
        ("POST /recipes/{recipe}/cooked/", {"day": draws.date}),
        ("POST /me/collections/{collection}/", {"name": draws.name}),
        ("POST /me/", {"excluded_foods": draws.name}),
        ("POST /welcome/", {}),
        ("POST /welcome/dishes/", {"liked": draws.recipe}),
        ("POST /me/recipes/new/", {"title": draws.name, "ingredients": draws.lines}),
        ("POST /me/recipes/{own}/", {"title": draws.name, "ingredients": draws.lines}),
        ("POST /me/recipes/from-the-web/", {"pasted": draws.name, "file": draws.page}),
        ("POST /me/recipes/{own}/share/", {"undo": draws.name}),
        ("POST /me/recipes/{own}/delete/", {}),
        ("POST /plan/fill/", {}),
        ("POST /plan/days/{day}/", {"action": lambda: "swap"}),
        ("POST /plan/recipes/{recipe}/", {"day": draws.day}),
        ("POST /plan/shopping/ticks/{item}/", {}),
        ("POST /plan/shopping/untick/", {}),
        ("POST /recipes/{hot}/reviews/{review}/report/", {"reason": draws.name}),
        ("POST /admin/reports/{report}/", {}),
        ("DELETE /api/v1/recipes/{recipe}/review/", {}),
        ("PUT /api/v1/recipes/{recipe}/cooked/{date}/", {}),
        ("PUT /api/v1/recipes/{hot}/report/", {"review": draws.review}),
        ("PUT /api/v1/reports/{report}/decision/", {"hide": bool}),
        ("PUT /api/v1/me/collections/{collection}/", {"name": draws.name}),
        ("PUT /api/v1/me/collections/{collection}/recipes/{recipe}/", {}),
        ("GET /api/v1/me/collections/{collection}/recipes/", {}),
        ("DELETE /api/v1/me/collections/{collection}/", {}),
        ("PATCH /api/v1/me/recipes/{own}/", {"ingredients": draws.foods}),
        ("PUT /api/v1/me/recipes/{own}/photo/", {"photo": draws.photo}),
        ("PUT /api/v1/me/recipes/{own}/shared/", {}),
        ("DELETE /api/v1/me/recipes/{own}/", {}),
        ("POST /api/v1/me/recipes/from-page/", {"page": draws.page}),
        ("PUT /api/v1/me/plan/days/{day}/pin/", {}),
        ("POST /api/v1/me/plan/days/{day}/swap/", {"revision": draws.revision}),
        ("PUT /api/v1/me/plan/days/{day}/", {"recipe": draws.recipe, "pinned": bool}),
        ("PUT /api/v1/me/plan/shopping/ticks/{item}/", {}),
        ("DELETE /api/v1/me/plan/shopping/ticks/", {}),
    ]

    def scenario(request: str, fields: dict[str, Callable]) -> Scenario:
        method, pattern = request.split()
        return Scenario(
            lambda: pattern.format_map(draws),
            "admin" if "{report}" in pattern else "keeper",
            method,
            None if method == "GET" else lambda: {name: draw() for name, draw in fields.items()},
        )

    return {request: scenario(request, fields) for request, fields in table}
