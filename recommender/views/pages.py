"""The feed and what feeds it."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import member_or_none, signed_in
from recipes import feedback, paging
from recommender import advice, cursors, extract, feeds
from recommender.forms import WelcomeForm

WELCOME_DISHES = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    feed = feeds.for_member(member_or_none(request))
    rows = feed.home()
    feed.note_shown(request, {row.key: row.cards for row in rows})
    return render(request, "recommender/home.html", {"rows": rows, "feed": feed})


@require_safe
def row(request: HttpRequest, key: str) -> HttpResponse:
    if key not in feeds.HOME:
        raise Http404
    try:
        shown = cursors.decode(request.GET.get("cursor", ""))
    except ValueError as error:
        raise BadRequest from error
    feed = feeds.for_member(member_or_none(request))
    cards, cursor = cursors.page(feed, key, shown, paging.PAGE_SIZE)
    feed.note_shown(request, {key: cards})
    page = "recommender/_more.html" if "HX-Request" in request.headers else "recommender/row.html"
    return render(request, page, {"title": feed.title(key), "cards": cards, "cursor": cursor})


@login_required
def welcome(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = WelcomeForm(posted, instance=signed_in(request))
    if form.is_valid():
        form.save()
        return redirect("welcome-dishes")
    return render(request, "recommender/welcome.html", {"form": form})


@login_required
def welcome_dishes(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    if request.method == "POST":
        ids = [pk for pk in request.POST.getlist("liked") if pk.isdecimal() and len(pk) < 19]
        for recipe in extract.listed().filter(pk__in=ids[:WELCOME_DISHES]).only("pk"):
            feedback.give(member, recipe, feedback.Kind.LIKED)
        return redirect("home")
    feed = feeds.for_member(member)
    cards = feed.cards(feed.picks("welcome", WELCOME_DISHES))
    return render(request, "recommender/welcome_dishes.html", {"cards": cards})


@login_required
@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    kinds = feedback.Kind.NOT_FOR_ME, feedback.Kind.LIKED
    said = [(kind, *feedback.page(member, kind, None, 30)) for kind in kinds]
    return render(request, "recommender/taste.html", {"taste": advice.taste(member), "said": said})
