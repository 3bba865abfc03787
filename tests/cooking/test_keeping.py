import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recipes import activity

COLLECTIONS = "/api/v1/me/collections/"


def ids(client, address):
    return [each["id"] for each in client.get(address).json()["results"]]


@pytest.fixture
def soups(api):
    return f"{COLLECTIONS}{api.post(COLLECTIONS, {'name': 'Soups'}).json()['id']}/"


def test_starting_a_collection_twice_gives_one(api, soups):
    api.post(COLLECTIONS, {"name": "soups"})
    assert len(ids(api, COLLECTIONS)) == 1


def test_a_collection_cannot_take_anothers_name(api, soups):
    api.post(COLLECTIONS, {"name": "Cakes"})
    assert api.put(soups, {"name": "Cakes"}).json()["errors"][0]["param"] == "name"
    assert api.put(soups, {"name": "Broths"}).json()["name"] == "Broths"


def test_collecting_saves_and_unsaving_takes_out(api, soups, make_recipe):
    pk = make_recipe().pk
    for _ in "12":
        api.put(f"{soups}recipes/{pk}/")
    assert ids(api, f"{soups}recipes/") == ids(api, "/api/v1/me/feedback/saved/") == [pk]
    assert api.get(COLLECTIONS).json()["results"][0]["size"] == 1
    api.delete(f"/api/v1/recipes/{pk}/feedback/saved/")
    assert ids(api, f"{soups}recipes/") == []


def test_deleting_a_collection_leaves_its_recipes_saved(api, soups, make_recipe):
    api.put(f"{soups}recipes/{(pk := make_recipe().pk)}/")
    api.delete(soups)
    assert (ids(api, COLLECTIONS), ids(api, "/api/v1/me/feedback/saved/")) == ([], [pk])


def test_collections_notes_and_history_are_private(api, other, soups, make_recipe):
    recipe = f"/api/v1/recipes/{(pk := make_recipe().pk)}/"
    api.put(f"{soups}recipes/{pk}/")
    api.put(f"{recipe}note/", {"text": "More dill"})
    api.put(f"{recipe}cooked/2020-02-02/")

    def seen(client):
        answer = client.get(recipe).json()
        return answer["my_note"], len(answer["my_collections"]), answer["my_days_cooked"]

    assert (seen(api), seen(other)) == (("More dill", 1, ["2020-02-02"]), (None, 0, []))
    assert "More dill" not in other.get(f"/recipes/{pk}/").text
    notes = [each.get(f"/recipes/{pk}/").context["note"] for each in (api, other)]
    assert notes == ["More dill", ""]
    attempts = [
        other.get(f"{soups}recipes/"),
        other.get(soups.removeprefix("/api/v1")),
        other.put(soups, {"name": "Mine"}),
        other.delete(f"{soups}recipes/{pk}/"),
        other.delete(soups),
    ]
    assert {answer.status_code for answer in attempts} == {404}


def test_each_change_is_recorded_once(api, member, soups, make_recipe):
    recipe = f"/api/v1/recipes/{(pk := make_recipe().pk)}/"
    for change, address, body in [
        (api.put, f"{soups}recipes/{pk}/", None),
        (api.put, soups, {"name": "Broths"}),
        (api.delete, f"{soups}recipes/{pk}/", None),
        (api.put, f"{recipe}note/", {"text": "Hot"}),
        (api.delete, f"{recipe}note/", None),
        (api.put, f"{recipe}cooked/2020-02-02/", None),
        (api.delete, f"{recipe}cooked/2020-02-02/", None),
    ]:
        marks = [activity.latest(member)]
        for _ in "12":
            change(address, body)
            marks.append(activity.latest(member))
        assert marks[0] != marks[1] == marks[2], address


def test_the_history_pages_by_day_with_each_meal_once(api, make_recipe):
    meals = [(day, make_recipe().pk) for day in ("2020-03-01", "2021-01-01", "2020-03-01")]
    for day, pk in meals:
        api.put(f"/api/v1/recipes/{pk}/cooked/{day}/")
    seen, address = [], "/api/v1/me/cooked/?page_size=1"
    while address:
        answer = api.get(address).json()
        seen += [(meal["day"], meal["recipe"]["id"]) for meal in answer["results"]]
        address = answer["next"]
    assert seen == sorted(meals, reverse=True)


@pytest.mark.parametrize(("day", "status"), [("2999-01-01", 400), ("2020-02-30", 404)])
def test_an_impossible_day_is_refused(api, make_recipe, day, status):
    assert api.put(f"/api/v1/recipes/{make_recipe().pk}/cooked/{day}/").status_code == status


def test_lists_take_the_same_queries_however_long(api, soups, write):
    def queries():
        for _ in range(3):
            pk = write(title=f"Stew {len(ids(api, '/api/v1/me/recipes/'))}")
            api.post(COLLECTIONS, {"name": str(pk)})
            api.put(f"{soups}recipes/{pk}/")
            api.put(f"/api/v1/recipes/{pk}/cooked/2020-01-01/")
        with CaptureQueriesContext(connection) as made:
            for path in (
                COLLECTIONS,
                f"{soups}recipes/",
                "/api/v1/me/cooked/",
                "/api/v1/me/recipes/",
            ):
                assert len(api.get(path).json()["results"]) >= 3
        return len(made)

    assert queries() == queries()


def test_the_forms_work_without_javascript(client, member, make_recipe):
    client.force_login(member)
    page = make_recipe().get_absolute_url()
    assert "✓ Soups" in client.post(f"{page}collect/", {"name": "Soups"}, follow=True).text
    assert "needs a name" in client.post(f"{page}collect/", {"name": " "}, follow=True).text
    assert "&lt;i&gt;Hot" in client.post(f"{page}note/", {"text": "<i>Hot"}, follow=True).text
    assert "May 2020" in client.post(f"{page}cooked/", {"day": "2020-05-05"}, follow=True).text
