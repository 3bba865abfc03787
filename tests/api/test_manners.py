import gzip
import io

import pytest
from rest_framework.test import APIClient

from palate.api import throttling
from recipes.models import Recipe


def problems(response):
    body = response.json()
    assert body["status"] == response.status_code
    assert all(each["message"] for each in body["errors"])
    return [(each["code"], each.get("param")) for each in body["errors"]]


def test_each_wrong_field_has_its_code(api):
    response = api.patch("/api/v1/me/", {"name": "x" * 99, "diets": ["vegan", "carnivore"]})
    assert sorted(problems(response)) == [("invalid_choice", "diets.1"), ("max_length", "name")]


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("get", "/api/v1/nothing/", "", "not_found"),
        ("get", "/api/v1/recipes/1/", "", "not_found"),
        ("get", f"/api/v1/recipes/{10**30}/", "", "not_found"),
        ("get", "/api/v1/me/", "", "not_authenticated"),
        ("get", "/_allauth/app/v1/auth/session", "", "not_authenticated"),
        ("get", "/api/v1/cuisines/predict/", "", "method_not_allowed"),
        ("post", "/_allauth/app/v1/auth/login", "[]", "invalid"),
        ("post", "/_allauth/app/v1/auth/signup", '{"password": "\\ud800"}', "invalid"),
        ("post", "/api/v1/cuisines/predict/", "{", "invalid"),
        ("options", "/api/v1/docs/", "", "method_not_allowed"),
        pytest.param("post", "/api/v1/cuisines/predict/", "[" * 100_000, "invalid", id="deep"),
        pytest.param("post", "/api/v1/cuisines/predict/", " " * 2**21, "too_large", id="large"),
    ],
)
def test_every_layer_gives_the_one_error_shape(site, client, method, path, body, code):
    assert problems(client.generic(method.upper(), path, body, "application/json")) == [
        (code, None)
    ]


def test_an_unchanged_answer_is_a_304_until_it_changes(api, make_recipe):
    address = f"/api/v1/recipes/{make_recipe().pk}/"
    first = api.get(address, headers={"Accept-Encoding": "gzip"})
    assert b"Boiled rice" in gzip.decompress(first.content)
    assert "private" in first["Cache-Control"]
    assert api.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 304
    api.put(f"{address}review/", {"rating": 5})
    assert api.get(address, headers={"If-None-Match": first["ETag"]}).status_code == 200


def test_the_rate_limit_holds_against_a_forged_address(api, client, settings, monkeypatch):
    settings.READS_A_MINUTE = 5
    monkeypatch.setattr(throttling, "WINDOW", 10**9)  # so that no minute ends during the test
    answers = [
        client.get("/api/v1/feed/", headers={"X-Forwarded-For": f"10.0.0.{n}"}) for n in range(6)
    ]
    assert [each.status_code for each in answers] == [200] * 5 + [429]
    assert problems(answers[-1]) == [("throttled", None)]
    assert int(answers[-1]["Retry-After"]) > 0
    assert api.get("/api/v1/feed/").status_code == 200  # a member at that address has their own


@pytest.mark.parametrize("allowed", [False, True])
def test_cors_is_closed_unless_configured(site, settings, configured, allowed):
    origin = "https://app.example.org"
    derived = configured(PALATE_CORS_ORIGINS=origin if allowed else "")
    settings.MIDDLEWARE, settings.CORS_ALLOWED_ORIGINS = (
        derived.MIDDLEWARE,
        derived.CORS_ALLOWED_ORIGINS,
    )
    response = APIClient().get("/api/v1/feed/", headers={"Origin": origin})
    assert response.get("Access-Control-Allow-Origin") == (origin if allowed else None)


def test_the_docs_page_needs_no_other_host(site, client):
    page = client.get("/api/v1/docs/").text
    assert "swagger-ui-bundle.js" in page
    assert "//" not in page


def test_the_docs_page_gives_every_route_a_summary_under_a_described_tag(site, client):
    schema = client.get("/api/v1/schema/").json()
    operations = [each for methods in schema["paths"].values() for each in methods.values()]
    assert all(each["summary"] for each in operations)
    assert {each["tags"][0] for each in operations} == {tag["name"] for tag in schema["tags"]}


def test_staff_start_and_watch_an_import_and_a_training(make_member, work):
    (admin := APIClient()).force_login(make_member(is_staff=True))
    (file := io.BytesIO(b"title,ingredients\nToast,bread\n")).name = "mine.csv"
    started = admin.post("/api/v1/imports/", {"files": [file]}, format="multipart").json()
    assert started["job"]["status"] == "queued"
    work()
    assert admin.get(f"/api/v1/imports/{started['id']}/").json()["counts"]["recipes"]["added"] == 1

    job = admin.post("/api/v1/models/").json()
    work()
    assert admin.get(f"/api/v1/jobs/{job['id']}/").json()["status"] == "done"
    (version,) = admin.get("/api/v1/models/").json()["results"]
    assert (version["live"], version["recipes"]) == (True, 1)

    assert [admin.delete(f"/api/v1/imports/{started['id']}/").status_code for _ in "12"] == [
        202
    ] * 2
    work()
    assert not Recipe.objects.exists()

    (file := io.BytesIO(b"")).name = "empty.csv"
    refused = admin.post("/api/v1/imports/", {"files": [file]}, format="multipart")
    assert problems(refused)[0][1].startswith("files")
