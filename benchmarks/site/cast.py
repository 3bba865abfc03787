"""Runs inside a site. Adds the members that the benchmark needs, and prints what it must know."""

import json
import random
import uuid

import django

django.setup()

# ruff: noqa: E402
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from insights.models import Figure, Theme
from palate.urls import urlpatterns
from recipes import bulk, reviews
from recipes.models import Activity, Recipe, Review

STRICT = {"diets": ["vegetarian", "gluten-free"], "allergies": ["peanut", "tree-nut"]}
STRICT |= {"excluded_foods": ["mushroom"]}
rng = random.Random(0)
ranked = list(
    Recipe.objects.filter(listed=True).order_by("-review_count").values_list("pk", flat=True)
)


def token(ratings, **fields):
    member = Member.objects.create_user(f"{uuid.uuid4().hex}@example.org", **fields)
    rated = rng.sample(ranked[:20_000], min(ratings, len(ranked) // 2))
    for batch in bulk.batched(rated, 1000):
        Review.objects.bulk_create(
            Review(
                member=member, recipe_id=pk, rating=rng.choice([2, 4, 5, 5]), written=timezone.now()
            )
            for pk in batch
        )
        reviews.recount(batch)
        Activity.objects.bulk_create(Activity(member=member, recipe_id=pk) for pk in batch)
    (browser := Client()).force_login(member)
    return browser.session.session_key


tokens = {"0": token(0), "20": token(20), "5000": token(5000), "strict": token(20, **STRICT)}
tokens |= {"rater": token(0), "keeper": token(20)}
tokens |= {"admin": token(20, is_staff=True, is_superuser=True)}
sample = Recipe.objects.filter(pk__in=rng.sample(ranked, min(2000, len(ranked))))
recipes = list(sample.values("id", "title", "foods", "cuisine"))
routes = (route for _, route, *_ in extract_views_from_urlpatterns(urlpatterns, "/"))
ours = [route for route in routes if "admin/data/" not in route]
cast = {"tokens": tokens, "recipes": recipes, "most_reviewed": ranked[0], "routes": ours}
cast["slugs"] = {
    "/themes/": Theme.objects.values_list("slug", flat=True).first(),
    "/insights/": Figure.objects.filter(report__kind="data").values_list("slug", flat=True).first(),
    "/cuisines/": max(each["cuisine"] for each in recipes),
}
print(json.dumps(cast))
