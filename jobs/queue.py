"""Putting jobs in line, and finding those whose process has died."""

import socket
from typing import Any

import psutil
from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from jobs.models import Job

MAX_ATTEMPTS = 3


def enqueue(kind: str, **arguments: Any) -> Job:
    """Queue a job, or return the same one if it is already waiting. Needs no broker."""
    waiting = Job.objects.filter(kind=kind, arguments=arguments, status=Job.Status.QUEUED)
    lane, _ = settings.JOB_KINDS[kind]
    wanted = waiting.filter(stop_requested=False).first()
    return wanted or Job.objects.create(kind=kind, lane=lane, arguments=arguments)


def nudge(job: Job) -> None:
    """Tell a worker now. If the broker is down, a later sweep tells it."""
    send("jobs.tasks.run", job.pk)


def send(task: str, *arguments: Any) -> None:
    """Send a task by name, once the transaction commits. It is lost if the broker is down."""

    def deliver() -> None:
        current_app.send_task(task, arguments, expires=60)

    transaction.on_commit(deliver, robust=True)


def cancel(job: Job) -> None:
    """A running job stops at its next report, keeping what it has finished."""
    this = Job.objects.filter(pk=job.pk)
    this.update(stop_requested=True)
    # One that was interrupted halfway still has to run, to leave things in order.
    this.filter(status=Job.Status.QUEUED, started=None).update(
        status=Job.Status.CANCELLED, finished=timezone.now()
    )


def recover() -> None:
    """Requeue jobs whose process is gone, and give up on those that keep dying."""
    now = timezone.now()
    for job in Job.objects.filter(status=Job.Status.RUNNING):
        if job.lease_until and job.lease_until > now and not _died_here(job):
            continue
        unrenewed = Job.objects.filter(pk=job.pk, status=job.status, lease_until=job.lease_until)
        if job.attempts < MAX_ATTEMPTS:
            unrenewed.update(status=Job.Status.QUEUED)
        else:
            message = f"Its process died {job.attempts} times, perhaps for lack of memory."
            unrenewed.update(status=Job.Status.FAILED, message=message, finished=now)


def _died_here(job: Job) -> bool:
    """On the same machine there is no need to wait for the lease."""
    try:
        here = job.host == socket.gethostname()
        return here and psutil.Process(job.pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def next_in_each_free_lane() -> list[Job]:
    busy = Job.objects.filter(status=Job.Status.RUNNING).values("lane")
    waiting = Job.objects.filter(status=Job.Status.QUEUED).exclude(lane__in=busy)
    return list({job.lane: job for job in waiting.order_by("-pk")}.values())
