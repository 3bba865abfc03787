import re

import pytest
from django.test import Client

from accounts import links, mail
from accounts.models import Member

PASSWORD = "correct horse 9"
APP = "/_allauth/app/v1"


def set_password(link, password):
    browser = Client()
    form = browser.get(link, follow=True)
    return browser.post(form.request["PATH_INFO"], {"password1": password, "password2": password})


def app_sign_up(client, email="cook@example.org"):
    account = {"email": email, "password": PASSWORD}
    return client.post(f"{APP}/auth/signup", account, content_type="application/json")


@pytest.fixture
def with_mail(settings, configured):
    """The settings that follow from naming a mail server. The test runner keeps the mail."""
    derived = configured(EMAIL_URL="smtp://mail.example.org")
    settings.SENDS_MAIL = derived.SENDS_MAIL
    settings.ACCOUNT_EMAIL_VERIFICATION = derived.ACCOUNT_EMAIL_VERIFICATION


def test_the_setup_link_creates_one_admin_and_then_dies(site, client):
    link = links.setup_link()
    client.post(link, {"email": "Admin@example.org", "password1": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert Client().post(link, {"email": "b@example.org", "password1": PASSWORD}).status_code == 404
    assert list(Member.objects.values_list("email", "is_staff")) == [("admin@example.org", True)]


def test_a_made_up_setup_link_opens_nothing(site, client):
    assert client.get("/setup/guess/").status_code == 404


def test_the_first_to_sign_up_is_no_admin(site, client):
    client.post("/accounts/signup/", {"email": "cook@example.org", "password1": PASSWORD})
    assert client.get("/me/").status_code == 200
    assert client.get("/admin/").status_code == 403


def test_without_mail_the_admin_issues_a_reset_link_that_works_once(member, staff, client):
    assert "Ask its admin" in client.get("/accounts/password/reset/").text
    link = staff.post(f"/admin/members/{member.pk}/reset-link/").context["link"]
    set_password(link, PASSWORD)
    set_password(link, "another one 10")
    member.refresh_from_db()
    assert member.check_password(PASSWORD)


def test_a_locked_out_admin_gets_a_link_from_the_command(member, command):
    set_password(
        command("reset_link", member.email.upper()).strip().partition(":8000")[2], PASSWORD
    )
    member.refresh_from_db()
    assert member.check_password(PASSWORD)


def test_with_mail_an_address_is_verified_first(site, with_mail, client, mailoutbox):
    client.post("/accounts/signup/", {"email": "cook@example.org", "password1": PASSWORD})
    assert client.get("/me/").status_code == 302
    mail.deliver()
    client.post(re.search(r"http\S+", mailoutbox[0].body)[0])
    assert client.get("/me/").status_code == 200


def test_with_mail_a_password_is_reset_by_mail(member, with_mail, client, mailoutbox):
    member.set_password("forgotten 123")
    member.save()
    client.post("/accounts/password/reset/", {"email": member.email})
    mail.deliver()
    set_password(re.search(r"http\S+", mailoutbox[0].body)[0], PASSWORD)
    member.refresh_from_db()
    assert member.check_password(PASSWORD)


def test_the_devices_page_signs_the_others_out(site, client):
    phone = {"X-Session-Token": app_sign_up(Client()).json()["meta"]["session_token"]}
    client.post("/accounts/login/", {"login": "cook@example.org", "password": PASSWORD})
    assert "Another device" in client.get("/accounts/sessions/").text
    page = client.post("/accounts/sessions/", follow=True).text
    assert "This device" in page and "Another device" not in page
    assert Client().get("/api/v1/me/", headers=phone).status_code == 401


def test_an_app_signs_up_with_an_email_and_a_password(site, client):
    token = app_sign_up(client).json()["meta"]["session_token"]
    me = Client().get("/api/v1/me/", headers={"X-Session-Token": token}).json()
    assert (me["email"], me["is_staff"]) == ("cook@example.org", False)


def test_a_dead_token_gets_401_and_no_anonymous_feed(site, client):
    headers = {"X-Session-Token": app_sign_up(client).json()["meta"]["session_token"]}
    client.delete(f"{APP}/auth/session", headers=headers)
    assert Client().get("/api/v1/feed/", headers=headers).status_code == 401


def test_a_member_cannot_make_themselves_staff(api, member):
    api.patch("/api/v1/me/", {"is_staff": True, "name": "Sam"})
    member.refresh_from_db()
    assert (member.is_staff, member.name) == (False, "Sam")


@pytest.mark.parametrize("body", [{"alergies": ["peanut"]}, {"allergies": ["peanuts!"]}])
def test_a_misspelt_allergy_is_refused_and_not_ignored(api, body):
    assert api.patch("/api/v1/me/", body).status_code == 400
