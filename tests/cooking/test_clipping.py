import gzip
import io
import time

import pytest

from recipes import outbound
from tests.cooking.conftest import picture, web_page


def fetch(url, seconds=20):
    return outbound.fetch(url, max_bytes=2**20, seconds=seconds)


def clip(api, url):
    return api.post("/api/v1/me/recipes/from-address/", {"url": url})


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_a_loopback_server_is_refused_however_it_is_spelt(inner, host):
    with pytest.raises(outbound.Refused):
        fetch(inner.offer("/").replace("127.0.0.1", host))
    assert inner.seen == []


def test_a_redirect_is_followed_but_not_inwards(public, inner):
    public.offer("/there", b"here")
    assert fetch(public.offer("/a", status=301, Location="/there")).body == b"here"
    with pytest.raises(outbound.Refused, match="not a public address"):
        fetch(public.offer("/b", status=302, Location=inner.offer("/")))
    assert inner.seen == []


def test_https_is_read_and_guarded_alike(secure, inner):
    assert fetch(secure.offer("/", b"here")).body == b"here"
    with pytest.raises(outbound.Refused, match="not a public address"):
        fetch(inner.offer("/").replace("http:", "https:"))


@pytest.mark.parametrize("secure", [("example.org", True), ("127.0.0.1", False)], indirect=True)
def test_a_certificate_must_be_trusted_and_for_that_name(secure):
    with pytest.raises(outbound.Refused, match="could not be reached"):
        fetch(secure.offer("/"))
    assert secure.seen == []


def test_a_proxy_in_the_environment_is_not_used(public, inner, monkeypatch):
    monkeypatch.setenv("http_proxy", inner.offer("/"))
    monkeypatch.setenv("no_proxy", "")
    assert (fetch(public.offer("/", b"direct")).body, inner.seen) == (b"direct", [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"body": bytes(2**20 + 1)}, "larger than 1 MB"),
        ({"body": gzip.compress(bytes(2**23)), "Content_Encoding": "gzip"}, "larger than 1 MB"),
        ({"body": b"plain", "Content_Encoding": "gzip"}, "could not be reached"),
        ({"status": 403}, "error 403"),
        ({"status": 302, "Location": "/"}, "too many times"),
        ({"status": 302, "Location": "data:text/html,pie"}, "Only http"),
        ({"status": 302, "Location": "http://["}, "could not be reached"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(public, answer, cause):
    with pytest.raises(outbound.Refused, match=cause):
        fetch(public.offer("/", **answer))


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
@pytest.mark.parametrize("kind", ["public", "secure"])
def test_a_server_that_drips_is_cut_off(request, kind, opening):
    server, finished = request.getfixturevalue(kind), []

    def drip(handler):
        handler.wfile.write(opening)
        for _ in range(600):
            handler.wfile.write(b"a")
            time.sleep(0.05)
        finished.append(True)

    with pytest.raises(outbound.Refused, match="too long"):
        fetch(server.offer("/", drip), seconds=0.3)
    assert not finished


def test_an_address_becomes_one_private_recipe_with_its_photo(api, public):
    public.offer("/dish.jpg", picture().read())
    url = public.offer("/toast", web_page(image="/dish.jpg"))
    first, again = clip(api, url).json(), clip(api, url).json()
    assert (first["title"], first["url"], first["listed"]) == ("Käse toast", url, False)
    assert "/media/photos/" in first["image"] and again["id"] == first["id"]


@pytest.mark.parametrize("by_redirect", [False, True])
def test_a_photo_on_an_inner_address_is_left_out(api, public, inner, by_redirect):
    image = inner.offer("/dish.jpg", picture().read())
    if by_redirect:
        image = public.offer("/dish.jpg", status=302, Location=image)
    answer = clip(api, public.offer("/", web_page(image=image)))
    assert (answer.status_code, answer.json()["image"], inner.seen) == (201, None, [])


def test_a_refusal_and_a_page_without_a_recipe_are_explained(api, public, inner):
    assert "not a public address" in clip(api, inner.offer("/")).text
    assert "no recipe" in clip(api, public.offer("/", b"<p>Hello")).text


def test_only_a_members_post_fetches(api, client, public):
    url = public.offer("/", web_page())
    api.get("/me/recipes/from-the-web/", {"url": url})
    api.get("/api/v1/me/recipes/from-address/", {"url": url})
    client.post("/me/recipes/from-the-web/", {"url": url})
    assert public.seen == []


def test_a_pasted_page_is_read_without_fetching_its_address(api, public):
    sent = {"page": io.BytesIO(web_page()), "url": public.offer("/")}
    answer = api.post("/api/v1/me/recipes/from-page/", sent, format="multipart").json()
    assert (answer["title"], answer["url"], public.seen) == ("Käse toast", sent["url"], [])


def test_every_real_page_can_be_added_and_opened(client, member, reference, monkeypatch):
    def offline(url, **limits):
        raise outbound.Refused

    monkeypatch.setattr(outbound, "fetch", offline)
    client.force_login(member)
    for path in (pages := sorted((reference / "recipe-pages").rglob("*html"))):
        sent = {"pasted": "", "file": io.BytesIO(path.read_bytes())}
        added = client.post("/me/recipes/from-the-web/", sent)
        assert client.get(f"{added.url}cook/?scale=2&units=us").status_code == 200
    assert member.recipes.count() == len(pages) == 16
