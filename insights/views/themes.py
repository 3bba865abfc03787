from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.access import member_or_none
from insights import themes
from insights.models import Theme
from recipes import paging, restrictions


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    offered = themes.offered(restrictions.of(member_or_none(request)))
    return render(request, "insights/themes.html", {"themes": offered})


@require_safe
def theme(request: HttpRequest, slug: str) -> HttpResponse:
    if not (query := paging.NumberedQuery(data=request.GET)).is_valid():
        raise BadRequest
    theme, theirs = get_object_or_404(Theme, slug=slug), restrictions.of(member_or_none(request))
    cards, cursor = themes.page(
        theme, theirs, query.validated_data["cursor"] or 0, paging.PAGE_SIZE
    )
    page = "insights/_recipes.html" if "HX-Request" in request.headers else "insights/theme.html"
    return render(request, page, {"theme": theme, "cards": cards, "cursor": cursor})
