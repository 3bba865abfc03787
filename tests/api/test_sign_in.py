import re
from datetime import timedelta

import pytest
from allauth.headless import urls as headless
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.contrib.sessions.models import Session
from django.utils import timezone
from rest_framework.test import APIClient

from accounts import authentication, mail
from accounts.models import Letter
from tests.live.sites import free_port

APP = "/_allauth/app/v1"
ACCOUNT = {"email": "cook@example.org", "password": "correct horse 9"}

pytestmark = pytest.mark.usefixtures("site")


def device(route="login", **changes):
    response = APIClient().post(f"{APP}/auth/{route}", ACCOUNT | changes)
    return APIClient(headers={"X-Session-Token": response.json()["meta"]["session_token"]})


def works(client):
    return client.get("/api/v1/feed/").status_code == 200


def mailed_key(mailoutbox):
    mail.deliver()
    return re.search(r"/([^/\s]+)/\s", mailoutbox[-1].body)[1].replace("%3A", ":")


def test_devices_are_listed_and_revoked():
    phone, tablet = device("signup"), device()
    listed = phone.get(f"{APP}/auth/sessions").json()["data"]
    (other,) = (each["id"] for each in listed if not each["is_current"])
    phone.delete(f"{APP}/auth/sessions", {"sessions": [other]})
    assert (works(phone), works(tablet)) == (True, False)


def test_nobody_revokes_another_members_device():
    phone, stranger = device("signup"), device("signup", email="other@example.org")
    ids = [each["id"] for each in phone.get(f"{APP}/auth/sessions").json()["data"]]
    assert stranger.delete(f"{APP}/auth/sessions", {"sessions": ids}).status_code == 400
    assert works(phone)


def test_changing_the_password_revokes_other_tokens():
    phone, tablet = device("signup"), device()
    change = {"current_password": ACCOUNT["password"], "new_password": "another one 10"}
    token = phone.post(f"{APP}/account/password/change", change).json()["meta"]["session_token"]
    assert (works(APIClient(headers={"X-Session-Token": token})), works(tablet)) == (True, False)


@pytest.mark.parametrize("kind", ["app", "browser"])
def test_regular_use_keeps_a_member_signed_in(kind, api, monkeypatch):
    client = device("signup") if kind == "app" else api
    assert works(client)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    monkeypatch.setattr(authentication, "RENEW_SECONDS", -1)
    assert works(client)
    assert Session.objects.filter(expire_date__gt=timezone.now() + timedelta(days=89)).count() == 1


def test_an_app_verifies_its_address_and_resets_its_password(settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
    phone = device("signup")
    assert not works(phone)
    verified = phone.post(f"{APP}/auth/email/verify", {"key": mailed_key(mailoutbox)})
    assert verified.status_code == 200

    APIClient().post(f"{APP}/auth/password/request", {"email": ACCOUNT["email"]})
    reset = {"key": mailed_key(mailoutbox), "password": "another one 10"}
    APIClient().post(f"{APP}/auth/password/reset", reset)
    assert works(device(password="another one 10"))


def test_a_site_without_mail_does_not_pretend_to_send_any():
    response = APIClient().post(f"{APP}/auth/password/request", {"email": ACCOUNT["email"]})
    assert response.status_code == 409
    assert "admin" in response.json()["errors"][0]["message"]


def test_mail_is_tried_again_later_and_sent_once(settings, mailoutbox):
    working, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    Letter.objects.create(to="cook@example.org", subject="Hello", body="")
    mail.deliver()
    settings.EMAIL_BACKEND = working
    mail.deliver()
    assert mailoutbox == []
    Letter.objects.update(due=timezone.now())
    mail.deliver()
    assert (len(mailoutbox), Letter.objects.count()) == (1, 0)


def test_guessing_passwords_is_stopped_whatever_address_is_claimed():
    device("signup")
    for number in range(6):
        guess = ACCOUNT | {"password": "wrong"}
        APIClient().post(
            f"{APP}/auth/login", guess, headers={"X-Forwarded-For": f"10.0.0.{number}"}
        )
    refused = APIClient().post(f"{APP}/auth/login", ACCOUNT).json()
    assert refused["errors"][0]["code"] == "too_many_login_attempts"


def test_the_admin_closes_sign_up_for_browsers_and_apps(staff, client):
    staff.post("/admin/")
    assert APIClient().post(f"{APP}/auth/signup", ACCOUNT).status_code == 403
    assert "closed" in client.get("/accounts/signup/").text
    staff.post("/admin/", {"open": ""})
    assert works(device("signup"))


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "PATCH", "DELETE"])
def test_none_of_allauths_routes_crashes_for_a_member(member, client, method):
    for _, route, *_ in extract_views_from_urlpatterns(headless.urlpatterns, "/_allauth/"):
        client.force_login(member)
        token = {"X-Session-Token": client.session.session_key}
        body = '{"phone": "+31612345678", "code": "1"}'

        answer = client.generic(method, route, body, "application/json", headers=token)

        assert answer.status_code < 500, route
