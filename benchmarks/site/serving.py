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

import numpy as np
import psutil

from benchmarks.site.scenarios import Scenario, scenarios, visit

PORT, CLIENTS, WARM_UP = 8765, 8, 8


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
        """Every route that answers a GET, whether or not a scenario varies it."""
        for route in routes:
            scenario = visit(route, self.cast, self.seed)
            try:
                self.send(scenario)
                self.scenarios[route] = scenario
            except Refused as refusal:
                print(f"Not timed as a GET: {refusal}", file=sys.stderr)

    def send(self, scenario: Scenario) -> bytes:
        return self._exchange(scenario, scenario.address())

    def _exchange(self, scenario: Scenario, address: str) -> bytes:
        token = self.tokens.get(scenario.caller)
        headers = {"Content-Type": "application/json"}
        if token and address.startswith(("/api/", "/_allauth/")):
            headers["X-Session-Token"] = token
        elif token:
            headers["Cookie"] = f"sessionid={token}"
        body = scenario.body and json.dumps(scenario.body()).encode()
        self.connection.request(scenario.method, address, body, headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            failure = SystemExit if response.status >= 500 else Refused
            raise failure(f"{scenario.method} {address} answered {response.status}.")
        return answer

    def timed(self, name: str) -> float:
        address, began = self.scenarios[name].address(), time.perf_counter()
        self._exchange(self.scenarios[name], address)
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
