import random

import pytest

from recipes import restrictions
from recipes.models import Recipe
from recipes.search import counts, finding

DINNERS = {
    "Carbonara": {"ingredients": ["spaghetti", "bacon", "2 eggs"], "cuisine": "italian"},
    "Satay": {"ingredients": ["tofu", "peanuts"], "cuisine": "thai", "minutes": 30},
    "Granola Bowl": {"ingredients": ["granola"], "meal": "breakfast", "minutes": 5},
    "Mystery Stew": {"ingredients": ["potatoes", "zorblat"], "minutes": 31},
    "Rice": {"ingredients": ["rice", "chicken stock"], "cuisine": "chinese", "meal": "side"},
}


@pytest.fixture
def dinners(make_recipe):
    return {title: make_recipe(title, **fields) for title, fields in DINNERS.items()}


def test_each_filter_narrows_the_list(dinners, titles):
    expected = {
        ("cuisine", "asian"): {"Satay", "Rice"},
        ("cuisine", "Thailand,italian"): {"Satay", "Carbonara"},
        ("cuisine", "martian"): set(),
        ("meal", "side"): {"Rice"},
        ("max_minutes", "30"): {"Satay", "Granola Bowl"},
        ("max_minutes", "0"): set(),
        ("include", "pork, eggs"): {"Carbonara"},
        ("include", "chicken"): set(),
        ("include", "zorblat"): {"Mystery Stew"},
        ("exclude", "pork,chicken,potato"): {"Satay", "Granola Bowl"},
        ("diet", "No_Pork"): set(DINNERS) - {"Carbonara"},
    }

    assert {given: set(titles(**dict([given]))) for given in expected} == expected


def test_estimated_times_count_only_when_asked(dinners, change, titles):
    change(dinners["Rice"], estimated_minutes=4)

    assert titles(max_minutes=4) == []
    assert titles(max_minutes=4, estimates="true") == ["Rice"]


def test_implausible_calories_match_no_filter(make_recipe, titles):
    make_recipe("Feast", nutrition={"calories": 434_360})
    make_recipe("Snack", nutrition={"calories": 200})
    make_recipe("Unmeasured")

    assert titles(min_calories=1) == titles(max_calories=200) == ["Snack"]


def test_a_rating_filter_never_rounds_up(rated, titles):
    rated("Nearly", 200, 4.499)
    rated("Just", 2, 4.5)

    assert titles(min_rating=4.5) == ["Just"]


def test_hidden_recipes_are_counted_by_cause(dinners, get):
    page = get(allergy="peanut")

    assert {each["title"] for each in page["results"]} == {"Carbonara", "Rice"}
    assert page["hidden"] == {
        "total": 3,
        "contains": 1,
        "may_contain": 1,
        "unknown": 1,
        "avoiding": ["peanut"],
        "exact": True,
    }


@pytest.mark.parametrize(
    "route", ["?q=satay", "suggest/?q=sat", "pantry/?have=tofu", "closest/?minutes=30"]
)
def test_a_members_allergy_applies_at_once_whatever_the_parameters(dinners, api, member, route):
    def shown():
        page = api.get(f"/api/v1/recipes/{route}&allergy=&diet=no-pork").json()
        return "Satay" in [each["title"] for each in page["results"]]

    assert shown()
    member.allergies = ["peanut"]
    member.save()
    assert not shown()


def test_a_member_may_see_uncertain_recipes_marked(dinners, api, member):
    member.allergies, member.show_uncertain = ["peanut"], True
    member.save()

    page = api.get("/api/v1/recipes/?counts=true").json()

    warnings = {each["title"]: each["warning"] for each in page["results"]}
    assert (page["hidden"]["total"], warnings["Granola Bowl"]) == (1, "May contain peanut.")


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("?diet=vegan,keto", "diet"),
        ("?diets=vegan", "diets"),
        ("?diet[]=vegan", "diet[]"),
        ("?allergies=peanut", "allergies"),
        ("?allergens=peanut", "allergens"),
        ("?excluded_foods=egg", "excluded_foods"),
        ("?allergy=cats", "allergy"),
        ("?max_minutes=soon", "max_minutes"),
        ("?max_minutes=99999999999999999999", "max_minutes"),
        ("?min_rating=nan", "min_rating"),
        ("?sort=spiciest", "sort"),
        ("?page_size=0", "page_size"),
        ("?cursor=nonsense", "cursor"),
        ("?cursor=newest.0.1.1&sort=rating", "cursor"),
        ("?cursor=relevance.0.ffffffffffffffff.1", "cursor"),
        ("?q=" + "a" * 301, "q"),
        ("suggest/?q=pie&diet=keto", "diet"),
        ("pantry/", "have"),
        ("closest/?calories=-1", "calories"),
        ("closest/?protein=inf", "protein"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(site, client, query, named):
    response = client.get(f"/api/v1/recipes/{query}")

    assert response.status_code == 400
    assert f'"{named}"' in response.text


@pytest.mark.parametrize(
    "chosen", [{}, {"q": "stew"}, {"cuisine": "asian", "max_minutes": 60, "diet": "no-pork"}]
)
def test_every_count_is_what_choosing_it_gives(make_recipe, change, get, chosen):
    rng = random.Random(1)
    for _ in range(40):
        make_recipe(
            "Stew",
            rng.sample(["bacon", "cheddar", "rice", "wine", "pasta", "zorblat", "salmon"], 2),
            cuisine=rng.choice(["thai", "thai", "korean", "french", ""]),
            meal=rng.choice(["main", "side", ""]),
            minutes=rng.choice([None, 15, 16, 30, 60, 61]),
            nutrition=rng.choice([{}, *({"calories": c} for c in (0, 200, 200.5, 600, 900))]),
        )
    get()  # so that these changes leave deleted documents in the index
    for recipe in Recipe.objects.all()[:35]:
        change(recipe, rating_mean=rng.choice([None, 1, 3, 4, 4.49, 4.5, 5]))

    for name, choices in get(facets="true", **chosen)["facets"].items():
        assert choices
        for choice in choices:
            kept = f"{chosen.get(name, '')}," if name == "diet" else ""
            then = chosen | {name: kept + choice["value"]}
            assert get(**then)["count"] == choice["count"], (name, choice)


def test_among_many_matches_foods_and_causes_are_marked_estimates(many, get, client, monkeypatch):
    rng = random.Random(2)
    foods = [rng.sample(["leek", "kale", "okra", "fig"], 2) for _ in range(1500)]
    causes = [["contains:peanut"], ["may:peanut"], ["unknown"], [], []]
    many({"foods": f, "marks": [f"food:{f[0]}", *rng.choice(causes)]} for f in foods)
    exact = get(facets="true", allergy="peanut")
    monkeypatch.setattr(counts, "EXACT_UP_TO", 400)
    monkeypatch.setattr(counts, "ENOUGH", 120)
    rough = get(facets="true", allergy="peanut", q="stew")

    assert (rough["count"], rough["hidden"]["total"]) == (exact["count"], exact["hidden"]["total"])
    assert rough["facets"]["diet"] == exact["facets"]["diet"]
    assert (exact["hidden"]["exact"], rough["hidden"]["exact"]) == (True, False)
    for cause in ("contains", "may_contain", "unknown"):
        assert rough["hidden"][cause] == pytest.approx(exact["hidden"][cause], rel=0.25)
    for name in ("include", "exclude"):
        for choice in rough["facets"][name]:
            count = get(allergy="peanut", **{name: choice["value"]})["count"]
            assert (choice["count"], choice["exact"]) == (pytest.approx(count, rel=0.25), False)
    page = client.get("/recipes/?allergy=peanut&q=stew").text
    assert "<span>≈" in page
    assert "<li>About " in page


def test_a_few_hidden_among_many_are_counted_exactly(many, get, monkeypatch):
    monkeypatch.setattr(counts, "EXACT_UP_TO", 100)
    monkeypatch.setattr(counts, "ENOUGH", 10)
    many([{"marks": ["food:saffron"]}] * 2 + [{}] * 700)

    hidden = get(exclude="saffron")["hidden"]

    assert (hidden["contains"], hidden["unknown"], hidden["exact"]) == (2, 0, True)


def test_a_region_counts_its_cuisines(dinners):
    assert finding.cuisine_counts() == {
        "asian": 2,
        "chinese": 1,
        "european": 1,
        "italian": 1,
        "thai": 1,
    }


def test_popular_recipes_are_those_that_many_like(rated):
    disliked, unrated = rated("Disliked", 40, 1.5), rated("Unrated", 0)
    loved, liked = rated("Loved", 90, 4.6), rated("Liked", 2, 5)
    rated("Bacon", 500, ingredients=["bacon"])

    found = finding.popular(restrictions.build(["vegan"]), 9)

    assert found == [loved.pk, liked.pk, unrated.pk, disliked.pk]


def test_without_ratings_the_popular_order_is_not_the_order_of_import(many):
    recipes = many([{}] * 100)

    first = finding.popular(restrictions.build(), 10)

    assert {(pk - recipes[0].pk) // 25 for pk in first} == {0, 1, 2, 3}


def test_the_api_counts_only_on_request(dinners, client):
    page = client.get("/api/v1/recipes/?diet=vegan").json()

    assert (page["count"], page["hidden"], page["facets"]) == (None, None, None)


def test_a_list_costs_two_queries_whatever_its_size(many, get, django_assert_num_queries):
    many([{}] * 100)
    get()

    with django_assert_num_queries(2):
        get(q="stew", page_size=100)
