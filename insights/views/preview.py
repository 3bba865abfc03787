"""An imported reviewer's feed, with the reasons for each score. Members' feeds are private."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import staff_only
from insights.forms import ReviewerForm
from insights.models import Report
from recipes.models import Reviewer
from recipes.restrictions import Restrictions
from recommender import feeds, history, live

SHOWN = 10


@staff_only
@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    form, models = ReviewerForm(request.GET or None), live.models()
    context = {
        "kinds": list(Report.Kind),
        "form": form,
        "trained": bool(models),
        "examples": Reviewer.objects.order_by("pk")[:5],
    }
    if models and form.is_valid():
        context |= _feed(form.cleaned_data["found"], models)
    return render(request, "insights/preview.html", context)


def _feed(reviewer: Reviewer, models: live.Models) -> dict[str, Any]:
    feed = feeds.Feed(history.of_reviewer(reviewer), Restrictions(), models.recommender())
    picks = feed.picks("top_picks", SHOWN)
    parts = {pick.recipe: feed.breakdown(pick) for pick in picks}
    names = list(dict.fromkeys(name for each in parts.values() for name in each if each[name]))
    reviews = reviewer.reviews.filter(recipe__listed=True).order_by("-written", "-pk")
    return {
        "reviewer": reviewer,
        "parts": [name.replace("_", " ").capitalize() for name in names],
        "picks": [
            (card, sum(parts[card.id].values()), [parts[card.id].get(name) for name in names])
            for card in feed.cards(picks)
        ],
        "count": reviews.count(),
        "reviews": reviews.values("recipe", "recipe__title", "rating")[:SHOWN],
    }
