import itertools
import random
from datetime import date

import pytest
from django.utils import timezone

from recipes import reviews
from recipes.search import documents, ranking
from recipes.search.sorts import SORTS


def ids(results):
    return [each["id"] for each in results]


def test_3000_ties_come_once_each_under_every_sort(many, walk):
    same = {"added": timezone.now(), "rating_count": 1, "rating_mean": 4, "minutes": 30}
    expected = sorted(recipe.pk for recipe in many([same] * 3000))

    for sort in SORTS:
        assert sorted(ids(walk(sort=sort, page_size=100))) == expected


@pytest.fixture
def varied(many):
    rng = random.Random(2)
    names = ["Bean Soup", "Black Bean Soup", "Soup Beans Pie", "Soup", "Hotpot", "Beanz Soup"]
    return many(
        {
            "title": rng.choice(names),
            "description": "A soup of beans",
            "rating_count": rng.randrange(1, 60),
            "rating_mean": rng.choice([2, 4.5, 5]),
        }
        for _ in range(90)
    )


@pytest.mark.parametrize("q", ["bean soup", "soup", "been soup", "spicy bean soup"])
def test_small_pages_join_into_the_one_large_page(varied, walk, get, q):
    whole = ids(get(q=q, page_size=100)["results"])

    assert len(set(whole)) == 90
    assert ids(walk(q=q, page_size=7)) == whole


@pytest.mark.parametrize("given", [{"q": "bean soup"}, {"sort": "popular"}, {"sort": "rating"}])
def test_ratings_that_arrive_between_pages_move_nothing(varied, walk, change, given):
    rng, before = random.Random(3), ids(walk(page_size=100, **given))

    def rate_some():
        for recipe in rng.sample(varied, 15):
            change(recipe, rating_count=rng.randrange(1, 99), rating_mean=rng.uniform(1, 5))

    assert ids(walk(between=rate_some, page_size=16, **given)) == before
    assert ids(walk(page_size=100, **given)) != before


def test_recipes_added_and_removed_between_pages_disturb_no_other(varied, walk, many, change):
    leaving, staying = varied[:10], {recipe.pk for recipe in varied[10:]}

    def churn():
        many([{"rating_count": 99, "rating_mean": 5}])
        change(leaving.pop(), listed=False)

    seen = ids(walk(between=churn, page_size=20))

    assert len(seen) == len(set(seen))
    assert staying <= set(seen)


def test_each_sort_puts_the_unknown_last(make_recipe, titles):
    make_recipe("Unknown", published=date(2001, 1, 1))
    make_recipe("Mead", minutes=259260, nutrition={"calories": 900}, published=date(2002, 1, 1))
    make_recipe("Tea", minutes=2, nutrition={"calories": 0}, published=date(2003, 1, 1))

    for sort in ("quickest", "lightest", "newest"):
        assert titles(sort=sort) == ["Tea", "Mead", "Unknown"]


def test_a_recipe_whose_rating_was_cleared_is_listed_last(rated, make_recipe, member, titles):
    rated("Poor", 1, 1)
    cleared = make_recipe("Cleared")
    reviews.write(member, cleared, rating=4)
    assert titles(sort="rating") == ["Cleared", "Poor"]

    reviews.write(member, cleared, rating=None)

    assert titles(sort="rating") == ["Poor", "Cleared"]


@pytest.mark.parametrize("given", [{}, {"sort": "newest"}, {"min_rating": 5}])
def test_going_by_stretches_changes_no_page(varied, walk, settings, tmp_path, monkeypatch, given):
    expected = ids(walk(page_size=4, **given))
    settings.INDEX_DIR = tmp_path / "with-a-dense-sample"
    monkeypatch.setattr(documents, "SAMPLES", (3,))
    monkeypatch.setattr(ranking, "SAMPLES", (3,))

    assert ids(walk(page_size=4, **given)) == expected


@pytest.mark.parametrize(
    "route",
    [
        "?q=soup&cursor=relevance",
        "?cursor=relevance",
        "pantry/?have=egg&cursor=pantry",
        "closest/?ingredients=1&cursor=closest",
    ],
)
def test_no_well_formed_cursor_is_an_error(varied, client, route):
    for numbers in itertools.product(["0", "3" + "f" * 15], repeat=3):
        assert client.get(f"/api/v1/recipes/{route}.{'.'.join(numbers)}").status_code == 200
