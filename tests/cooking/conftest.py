import io
import json
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from PIL import Image
from rest_framework.test import APIClient

from recipes import outbound

DRAFT = {"title": "Quince stew", "ingredients": ["2 quinces", "1 cup water"], "steps": ["Simmer."]}


def picture(size=(40, 30), **options):
    Image.new("RGB", size, "tomato").save(file := io.BytesIO(), "JPEG", **options)
    file.seek(0)
    file.name = "dish.jpg"
    return file


def web_page(**fields):
    node = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": "Käse toast",
        "recipeIngredient": ["2 slices bread", "50 g cheese"],
        "recipeInstructions": ["Grill for 3 minutes."],
    }
    markup = json.dumps(node | fields, ensure_ascii=False)
    return f'<html><script type="application/ld+json">{markup}</script></html>'.encode()


@pytest.fixture
def other(make_member):
    """The API and the pages, as a second member."""
    client = APIClient()
    client.force_login(make_member())
    return client


@pytest.fixture
def write(api):
    """Writes a recipe as `member`, and returns its id."""

    def make(shared=False, **fields):
        answer = api.post("/api/v1/me/recipes/", DRAFT | fields)
        assert answer.status_code == 201, answer.json()
        if shared:
            api.put(f"/api/v1/me/recipes/{answer.json()['id']}/shared/")
        return answer.json()["id"]

    return make


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        with suppress(OSError):  # the guard hangs up on some answers
            self.server.answers[self.path](self)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.seen, self.answers, self.host = [], {}, f"127.0.0.1:{self.server_port}"
        self.scheme = "https" if tls else "http"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def offer(self, path, body=b"", status=200, **headers):
        """Returns the address. `body` may be a function that writes the whole answer."""

        def answer(handler):
            handler.send_response(status)
            for name, value in headers.items():
                handler.send_header(name.replace("_", "-"), value)
            handler.end_headers()
            handler.wfile.write(body)

        self.answers[path] = body if callable(body) else answer
        return f"{self.scheme}://{self.host}{path}"


def running(tls=None):
    with Server(tls) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def inner():
    """A loopback server, which the guard must never reach."""
    yield from running()


@pytest.fixture
def public(monkeypatch):
    """A loopback server that stands in for a public site."""
    for server in running():
        monkeypatch.setattr(outbound, "PERMITTED_LOOPBACK", frozenset([server.host]))
        yield server


@pytest.fixture
def secure(request, monkeypatch, tmp_path):
    """The same over TLS. Its parameter is the name certified, and whether the issuer is known."""
    name, trusted = getattr(request, "param", ("127.0.0.1", True))
    issuer, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    issuer.issue_cert(name).configure_cert(tls)
    if trusted:
        issuer.cert_pem.write_to_path(bundle := str(tmp_path / "issuers.pem"))
        monkeypatch.setattr("requests.adapters.DEFAULT_CA_BUNDLE_PATH", bundle)
    for server in running(tls):
        monkeypatch.setattr(outbound, "PERMITTED_LOOPBACK", frozenset([server.host]))
        yield server
