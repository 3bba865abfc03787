import os
import signal
import socket
import sys

import psutil

from tests.live.sites import Site, eventually


def stop(site, send):
    family = psutil.Process(site.process.pid).children(recursive=True)
    send()
    assert site.process.wait(15) == 0
    assert not [each for each in family if each.is_running() and each.status() != "zombie"]
    assert "Traceback" not in site.output


def test_a_new_site_serves_learns_by_itself_and_stops_on_ctrl_c(tmp_path):
    with Site(tmp_path, PALATE_RETRAIN_MINUTES="0.01").serving() as site:
        thai = site.get("recipes/", cuisine="thai")["results"]
        assert site.get("recipes/", q="curry")["results"]
        assert site.get(f"recipes/{thai[0]['id']}/similar/")["results"]
        assert site.get("feed/", row="trending")["results"] == []

        for number in range(3):
            token = site.sign_up(f"cook{number}@example.org")
            site.rate(token, thai[0]["id"], 5)
        # Only beat, the broker and a worker can get these ratings into a model.
        trending = eventually(lambda: site.get("feed/", row="trending")["results"])
        assert trending[0]["id"] == thai[0]["id"]

        (file := site.folder / "mine.csv").write_text(
            "title,ingredients\nZanzibar rice,1 cup rice\n"
        )
        site.run("import_data", file)
        assert eventually(lambda: site.get("recipes/", q="zanzibar")["results"])

        stop(site, lambda: os.killpg(site.process.pid, signal.SIGINT))


def test_a_site_keeps_its_key_replaces_a_dead_process_and_stops_on_sigterm(tmp_path):
    site = Site(tmp_path)
    site.run("migrate")
    key = (site.data / "secret-key").read_text()
    (file := tmp_path / "mine.csv").write_text("title,ingredients\nToast,bread\n")
    site.run("import_data", file)

    with site.serving():
        assert (site.data / "secret-key").read_text() == key
        assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
        assert [recipe["title"] for recipe in site.get("feed/")["results"]] == ["Toast"]

        (first := site.child("beat")).kill()
        assert eventually(lambda: site.child("beat") != first)
        stop(site, site.process.terminate)


def test_the_scheduler_ends_on_sigterm_without_running_any_more_code(tmp_path):
    site = Site(tmp_path, (sys.executable, "-m", "celery", "--app", "palate.celery", "--quiet"))
    with site.running("beat"):
        eventually((site.data / "broker.sqlite3").exists)
        site.process.terminate()
        assert (site.process.wait(15), site.output) == (-signal.SIGTERM, "")


def test_a_busy_port_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Site(tmp_path).run("serve", "--port", taken.getsockname()[1], check=False)
    assert done.returncode == 1
    assert "Address already in use" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_missing_database_driver_is_one_line(tmp_path):
    for driver in ("psycopg", "psycopg2"):
        (tmp_path / f"{driver}.py").write_text("raise ImportError")
    site = Site(tmp_path, DATABASE_URL="postgres:///palate", PYTHONPATH=str(tmp_path))
    (line,) = site.run("migrate", check=False).stderr.splitlines()
    assert "`postgres` extra" in line


def test_a_web_process_imports_no_library_that_only_jobs_need(tmp_path):
    code = "import palate.wsgi, sys; print({'pandas', 'sklearn', 'matplotlib'} & set(sys.modules))"
    assert Site(tmp_path).shell(code) == "set()"
