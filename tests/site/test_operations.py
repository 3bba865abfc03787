import os
import subprocess
import sys

import pytest
from django.core.checks import run_checks

from palate.cache import FallbackCache
from recipes import reviews
from recommender import tagging
from recommender.models import ModelVersion
from tests.live.sites import free_port


def test_the_deployment_check_is_clean_behind_a_tls_proxy(settings, configured):
    derived = configured(PALATE_URL="https://recipes.example.org")
    for name in dir(derived):
        if name.startswith(("SECURE_", "SESSION_COOKIE", "CSRF_", "ALLOWED_")):
            setattr(settings, name, getattr(derived, name))
    found = run_checks(include_deployment_checks=True, tags=["security"])
    assert [each.id for each in found if not each.is_silenced()] == []


def test_a_foreign_host_name_is_refused(site, client):
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_metrics_need_their_token(site, client, settings, train):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 403
    settings.METRICS_TOKEN = "secret"
    train()
    assert client.get("/metrics").status_code == 403
    text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    assert 'palate_jobs{kind="train",status="done"} 1.0' in text


def test_the_cache_works_while_redis_is_down():
    cache = FallbackCache(f"redis://127.0.0.1:{free_port()}/0", {})
    cache.add("count", 1)
    assert cache.incr("count") == 2


@pytest.mark.parametrize(
    "table", ["recipes/recipe", "recipes/review", "accounts/member", "jobs/job"]
)
def test_djangos_admin_lists_rows_in_a_few_queries(
    table, staff, make_member, make_recipe, django_assert_max_num_queries
):
    for _ in range(15):
        reviews.write(make_member(), make_recipe(), rating=5)
    with django_assert_max_num_queries(10):
        assert "<h1>Select " in staff.get(f"/admin/data/{table}/").text


def test_djangos_admin_suspends_a_member(staff, member, api):
    page = staff.post(f"/admin/data/accounts/member/{member.pk}/change/", follow=True)
    assert "was changed successfully" in page.text
    assert api.get("/api/v1/me/").status_code == 401


def test_djangos_admin_answers_no_questions_about_passwords(staff):
    assert staff.get("/admin/data/accounts/member/?password__startswith=m").status_code == 400
    assert staff.get("/admin/data/jobs/job/?status__exact=done").status_code == 200
    assert staff.post("/admin/data/password_change/").url == "/accounts/password/change/"


def test_a_first_start_that_was_stopped_halfway_is_finished_by_the_next(command, monkeypatch):
    def interrupt(*given):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tagging, "fit", interrupt)
        command("prepare")
    command("prepare")
    assert ModelVersion.current().recipes >= 120


@pytest.mark.parametrize("name", ["PALATE_URL", "DATABASE_URL"])
def test_an_address_without_its_scheme_is_refused_by_name(name, tmp_path):
    given = {name: "me:secret@example.org", "DJANGO_SETTINGS_MODULE": "palate.settings"}
    environment = os.environ | given | {"PALATE_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "palate", "check"]

    ran = subprocess.run(command, env=environment, capture_output=True, text=True)

    assert ran.returncode
    assert name in ran.stderr
    assert "secret" not in ran.stderr
