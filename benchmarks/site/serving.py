"""Timing a running site from outside."""

import http.client
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from urllib.parse import urlsplit

import numpy as np
import psutil
from django.core.files import File
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import resolve

from benchmarks.site.scenarios import Scenario, scenarios, visit
from benchmarks.site.writes import writes

PORT, CLIENTS, WARM_UP = 8765, 8, 8
CSRF = "x" * 32  # any will do, if the cookie and the header agree


class Refused(Exception):
    pass


class Client:
    def __init__(self, cast: dict, seed: int) -> None:
        self.connection, self.tokens = http.client.HTTPConnection("127.0.0.1", PORT), cast["tokens"]
        self.cast, self.seed = cast, seed
        self.scenarios = scenarios(
            cast, seed, lambda address: json.loads(self.send(Scenario(lambda: address)))
        )

    def add_other_routes(self, routes: list[str]) -> None:
        """The other writes, and every route that answers a GET, whether or not it is varied."""
        self.scenarios |= writes(self.cast, self.seed, self.send)
        timed = {resolve(urlsplit(each.address()).path).route for each in self.scenarios.values()}
        for route in routes:
            scenario = visit(route, self.cast, self.seed)
            try:
                self.send(scenario)
                self.scenarios[route] = scenario
            except Refused as refusal:
                if route.removeprefix("/") not in timed:
                    print(f"Not timed: {refusal}", file=sys.stderr)

    def send(self, scenario: Scenario) -> bytes:
        return self._exchange(*self._request(scenario))

    def _request(self, scenario: Scenario) -> tuple[str, str, bytes | None, dict[str, str]]:
        address, token = scenario.address(), self.tokens.get(scenario.caller)
        as_app, headers, body = address.startswith(("/api/", "/_allauth/")), {}, None
        if token and as_app:
            headers["X-Session-Token"] = token
        elif token:
            headers["Cookie"] = f"sessionid={token}; csrftoken={CSRF}"
        if scenario.body:
            fields = scenario.body()
            if as_app and not any(isinstance(each, File) for each in fields.values()):
                headers["Content-Type"], body = "application/json", json.dumps(fields).encode()
            else:
                headers |= {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": CSRF}
                headers["HX-Request"], body = "true", encode_multipart(BOUNDARY, fields)
        return scenario.method, address, body, headers

    def _exchange(self, method: str, address: str, body: bytes | None, headers: dict) -> bytes:
        self.connection.request(method, address, body, headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= (300 if method == "GET" else 400):
            failure = SystemExit if response.status >= 500 else Refused
            raise failure(f"{method} {address} answered {response.status}.")
        return answer

    def timed(self, name: str) -> float:
        request, began = self._request(self.scenarios[name]), time.perf_counter()
        self._exchange(*request)
        return (time.perf_counter() - began) * 1000

    def p95s(self, rounds: int) -> dict[str, float]:
        """Milliseconds. The scenarios take turns, so that a noisy moment falls on them all."""
        times = [[self.timed(name) for name in self.scenarios] for _ in range(WARM_UP + rounds)]
        return dict(zip(self.scenarios, np.percentile(times[WARM_UP:], 95, axis=0), strict=True))

    def repeat(self, names: tuple[str, ...], going: Callable[[], bool]) -> list[float]:
        turns = cycle(names)
        return [self.timed(next(turns)) for _ in iter(going, False)]


def lasting(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def crowd(cast: dict, names: tuple[str, ...], seconds: float) -> float:
    """Requests a second."""
    clients = [Client(cast, seed) for seed in range(CLIENTS)]
    going = lasting(seconds)
    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(map(len, pool.map(lambda each: each.repeat(names, going), clients))) / seconds


def private_megabytes(server: psutil.Popen) -> float:
    """Of the largest web process. Files that it maps are shared, and do not count."""
    (granian,) = (each for each in server.children() if "granian" in each.cmdline())
    sizes = (worker.memory_info() for worker in granian.children())
    return max(size.rss - size.shared for size in sizes) / 1e6


def settle(server: psutil.Popen) -> None:
    """Waits while the site starts its workers, or runs a job of its own accord."""

    def spent() -> float:
        family = [server, *server.children(recursive=True)]
        return sum(sum(each.cpu_times()[:4]) for each in family)

    while True:
        with suppress(psutil.NoSuchProcess):
            before = spent()
            time.sleep(3)
            if spent() - before < 0.45:
                return


@contextmanager
def running(environment: dict[str, str]) -> Iterator[tuple[psutil.Popen, float]]:
    """The server, and the seconds until it first answered."""
    began, command = time.perf_counter(), [sys.executable, "-m", "palate", "serve"]
    server = psutil.Popen([*command, "--port", str(PORT)], env=environment, stdout=subprocess.PIPE)
    try:
        if not server.stdout.readline():
            sys.exit("The site did not start.")
        yield server, time.perf_counter() - began
    finally:
        server.terminate()
        server.wait()
