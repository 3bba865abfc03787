import os
import signal

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palate.settings")

app = Celery("palate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # or request threads would each fall back to Celery's own default app


@signals.beat_init.connect
def _end_at_once(**details: object) -> None:
    """Beat has nothing to save, and its own handler crashes it if it interrupts an import."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
