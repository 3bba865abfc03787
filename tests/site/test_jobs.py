import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from jobs import queue, running
from jobs.models import Job
from palate.tasks import tidy

steps = []


def perform(job, number=0):
    return steps.pop(0)(job) or "Done."


@pytest.fixture(autouse=True)
def kinds(site, settings):
    settings.JOB_KINDS = {"chore": ("chores", f"{__name__}.perform")}
    steps.clear()


def attempted(*doing):
    steps.extend(doing)
    job = queue.enqueue("chore")
    running.attempt(job.pk)
    job.refresh_from_db()
    return job


def abandoned(**fields):
    lease = timezone.now() - timedelta(seconds=1)
    fields = {"attempts": 1, "host": "elsewhere", "lease_until": lease} | fields
    job = Job.objects.create(kind="chore", lane="chores", status="running", **fields)
    queue.recover()
    job.refresh_from_db()
    return job


def test_the_same_job_waits_only_once():
    assert queue.enqueue("chore") == queue.enqueue("chore") != queue.enqueue("chore", number=1)


def test_a_new_request_does_not_join_a_job_that_only_waits_to_be_cancelled():
    queue.cancel(interrupted := abandoned(started=timezone.now()))
    assert queue.enqueue("chore") != interrupted


def test_a_job_delivered_twice_runs_once():
    job = attempted(lambda job: "First.")
    assert not running.attempt(job.pk)
    assert (job.status, job.message, job.attempts) == ("done", "First.", 1)


def test_two_jobs_of_one_lane_never_overlap():
    job = attempted(lambda job: str(running.attempt(queue.enqueue("chore", number=1).pk)))
    assert job.message == "False"


def test_a_crash_is_recorded_for_the_admin():
    job = attempted(lambda job: 1 / 0)
    assert job.status == "failed"
    assert "ZeroDivisionError" in job.message


def test_a_cancelled_job_stops_at_its_next_report():
    job = attempted(lambda job: (queue.cancel(job), running.report(job, 0.5, "Halfway")))
    assert job.status == "cancelled"


def test_a_process_that_lost_its_job_does_not_finish_it():
    def lose(job):
        Job.objects.update(status="queued")
        running.report(job, 0.5, "Halfway")

    assert attempted(lose).status == "queued"


def test_a_job_whose_lease_ran_out_is_queued_again():
    assert abandoned().status == "queued"


def test_a_job_with_a_live_lease_is_left_alone():
    assert abandoned(lease_until=timezone.now() + timedelta(minutes=1)).status == "running"


def test_a_dead_process_on_this_machine_is_noticed_before_its_lease_ends():
    (process := subprocess.Popen(["true"])).wait()
    lease = timezone.now() + timedelta(minutes=1)
    job = abandoned(lease_until=lease, host=queue.socket.gethostname(), pid=process.pid)
    assert job.status == "queued"


def test_a_job_that_keeps_dying_is_given_up():
    job = abandoned(attempts=queue.MAX_ATTEMPTS)
    assert job.status == "failed"
    assert "died 3 times" in job.message


def test_tidying_forgets_only_old_jobs():
    old, recent = attempted(lambda job: None), attempted(lambda job: None)
    Job.objects.filter(pk=old.pk).update(finished=timezone.now() - timedelta(days=100))
    tidy()
    assert list(Job.objects.all()) == [recent]
