from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django_htmx.http import push_url
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField

from accounts.access import member_or_none
from accounts.models import Member
from recipes import restrictions
from recipes.search import answers, panel
from recipes.search.figures import ATTRIBUTES
from recipes.search.finding import Found
from recipes.search.parameters import PROTECTIVE, split
from recipes.search.sorts import SORTS

Answer = Callable[[QueryDict, Member | None], Found[Any]]


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    return _page(request, "search/browse.html", answers.search, {"sorts": SORTS})


@require_safe
def pantry(request: HttpRequest) -> HttpResponse:
    have = split(request.GET.getlist("have"))
    answer = answers.makeable if have else None
    return _page(request, "search/pantry.html", answer, {"have": ", ".join(have)})


@require_safe
def closest(request: HttpRequest) -> HttpResponse:
    figures = [(name, each, request.GET.get(name, "")) for name, each in ATTRIBUTES.items()]
    answer = answers.nearest if any(value for *_, value in figures) else None
    return _page(request, "search/closest.html", answer, {"figures": figures})


@require_safe
def suggest(request: HttpRequest) -> HttpResponse:
    try:
        cards = answers.suggest(request.GET, member_or_none(request))
    except ValidationError:
        cards = []  # the search itself will say what is wrong
    return (
        render(request, "search/_suggestions.html", {"cards": cards}) if cards else HttpResponse()
    )


def _page(
    request: HttpRequest, template: str, answer: Answer | None, context: dict[str, Any]
) -> HttpResponse:
    in_place = "HX-Request" in request.headers
    only_more = in_place and "cursor" in request.GET
    given, found, errors = request.GET.copy(), None, []
    member = member_or_none(request)
    hides = restrictions.of(member) or any(any(given.getlist(name)) for name in PROTECTIVE)
    given["counts"], given["facets"] = str(bool(hides) and not only_more), str(not only_more)
    try:
        found = answer(given, member) if answer else None
    except ValidationError as error:
        problems = cast(dict[str, list[str]], error.detail)
        errors = [(name, problems[name][0], _address(request, without=name)) for name in problems]
    if found and only_more:
        return render(request, "search/_page.html", {"found": found})
    groups = panel.groups(request.GET, getattr(found, "facets", None) or {})
    chosen = [
        (group, option, _address(request, without=group.name, value=option.value))
        for group in groups
        for option in group.chosen
    ]
    context |= {"found": found, "errors": errors, "groups": groups, "chosen": chosen}
    context["estimates"] = request.GET.get("estimates", "").lower() in BooleanField.TRUE_VALUES
    # htmx would not show the message in a 400.
    response = render(request, template, context, status=400 if errors and not in_place else 200)
    return push_url(response, _address(request)) if in_place else response


def _address(request: HttpRequest, *, without: str = "", value: str | None = None) -> str:
    """The first page of this list, less blank parameters and one parameter or value."""
    given = {name: list(filter(None, values)) for name, values in request.GET.lists()}
    given[without] = [] if value is None else [v for v in split(given[without]) if v != value]
    given.pop("cursor", None)
    return f"{request.path}?{urlencode(given, doseq=True)}".rstrip("?")
