import http.client
import signal
import socket
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock, Timeout

from accounts import links
from jobs.commands import SiteCommand
from palate import host as machine
from palate import processes
from palate.supervisor import Supervisor


class Command(SiteCommand):
    help = "Run the whole site: web server, worker, scheduler and search indexer."
    needs_migrations = False
    niceness = 0

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--only",
            choices=list(processes.BACKGROUND),
            default="all",
            help="run one part of a site that `palate prepare` has set up",
        )

    def handle(self, *args: Any, host: str, port: int, only: str, **options: Any) -> None:
        if only not in ("all", "web"):
            with Supervisor() as supervisor:
                _keep_running(supervisor, only)
            return
        address, port = _free_address(host, port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with FileLock(settings.SERVE_LOCK, timeout=0), suppress(KeyboardInterrupt):
                if only == "all":
                    call_command("prepare")
                self._serve(address, port, only)
        except Timeout:
            raise CommandError(f"Palate is already running on {settings.DATA_DIR}.") from None

    def _serve(self, address: str, port: int, only: str) -> None:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        for earlier in settings.METRICS_DIR.iterdir():
            earlier.unlink()
        with Supervisor() as supervisor:
            supervisor.start("web server", processes.web(address, port))
            while not _answers(local, port):
                if supervisor.stopping.wait(0.1):
                    return
                if not supervisor.alive("web server"):
                    raise CommandError("The web server could not start.")
            self._announce(local, port, everywhere=local != address)
            _keep_running(supervisor, only)

    def _announce(self, local: str, port: int, *, everywhere: bool) -> None:
        url = settings.SITE_URL or f"http://{f'[{local}]' if ':' in local else local}:{port}"
        self.stdout.write(f"Palate is at {url}/ and keeps its data in {settings.DATA_DIR}")
        if everywhere and not settings.SITE_URL:
            for each in machine.addresses():
                if not each.startswith(("127.", "[")):
                    self.stdout.write(f"From other devices: http://{each}:{port}/")
        if links.needs_admin():
            self.stdout.write(f"Create the admin at {url}{links.setup_link()}")
        self.stdout.flush()


def _keep_running(supervisor: Supervisor, part: str) -> None:
    connection.close()
    _create_embedded_broker()
    for name, command in processes.BACKGROUND[part].items():
        supervisor.start(name, command)
    supervisor.watch()


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian would share a busy port with another Granian instead of failing."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[:2]
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve on {host}, port {port}: {error}") from error


def _answers(host: str, port: int) -> bool:
    with suppress(OSError), closing(http.client.HTTPConnection(host, port, timeout=2)) as site:
        site.request("GET", "/healthz", headers={"Host": "localhost"})
        return site.getresponse().status == 200
    return False


def _create_embedded_broker() -> None:
    """Or the worker and the scheduler would race to create its tables."""
    if not settings.REDIS_URL:
        with current_app.connection_for_write() as broker:
            for name in ("short", "long"):
                broker.default_channel.queue_declare(name)
