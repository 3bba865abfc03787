from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


@contextmanager
def telling(request: HttpRequest) -> Iterator[None]:
    """For forms too small to have a page of their own: a refusal becomes a message."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
