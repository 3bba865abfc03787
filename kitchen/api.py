from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from kitchen import planning, serializers, shopping, weeks
from kitchen.models import Day
from kitchen.serializers import RevisionSerializer, WeekSerializer
from recipes.api.base import MemberView, done, no_content

_DAY = OpenApiParameter("day", str, "path", enum=Day.values)


class PlanView(MemberView):
    def week(self, shortage: str | None = None) -> Response:
        week = vars(weeks.of(self.member)) | {"shortage": shortage}
        return Response(WeekSerializer(week, context={"request": self.request}).data)


class WeekView(PlanView):
    @extend_schema(responses=WeekSerializer)
    def get(self, request: Request) -> Response:
        """The caller's week. A recipe that breaks their restrictions has a `warning`."""
        return self.week()


class FillView(PlanView):
    @extend_schema(request=RevisionSerializer, responses=WeekSerializer)
    def post(self, request: Request) -> Response:
        """Choose a new dinner for every day that is not pinned."""
        return self.week(planning.fill(self.member, **self.given(RevisionSerializer)))


class SwapView(PlanView):
    @extend_schema(parameters=[_DAY], request=RevisionSerializer, responses=WeekSerializer)
    def post(self, request: Request, day: str) -> Response:
        """Choose a new dinner for this day, whether it is planned, pinned or empty."""
        return self.week(planning.swap(self.member, day, **self.given(RevisionSerializer)))


@extend_schema(parameters=[_DAY], responses={200: WeekSerializer})
class DayView(PlanView):
    @extend_schema(request=serializers.DinnerSerializer)
    def put(self, request: Request, day: str) -> Response:
        """Put a recipe on this day. If it is on another already, the two days trade dinners."""
        given = self.given(serializers.DinnerSerializer)
        planning.put(self.member, self.recipe(given["recipe"]), day, pinned=given["pinned"])
        return self.week()

    def delete(self, request: Request, day: str) -> Response:
        """Leave this day empty."""
        planning.clear(self.member, day)
        return self.week()


@extend_schema(parameters=[_DAY], request=None, responses={200: WeekSerializer})
class PinView(PlanView):
    def put(self, request: Request, day: str) -> Response:
        """Keep this day's dinner, if it has one, when the week is filled."""
        planning.pin(self.member, day, pinned=True)
        return self.week()

    def delete(self, request: Request, day: str) -> Response:
        """Let it be replaced again."""
        planning.pin(self.member, day, pinned=False)
        return self.week()


class ShoppingView(MemberView):
    @extend_schema(responses=serializers.ShoppingListSerializer)
    def get(self, request: Request) -> Response:
        """Everything that the caller's week needs."""
        return Response(serializers.ShoppingListSerializer(shopping.of(self.member)).data)


class TicksView(MemberView):
    @extend_schema(operation_id="me_plan_shopping_untick_all", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Untick everything."""
        shopping.untick_all(self.member)
        return done()


@no_content
class TickView(MemberView):
    def put(self, request: Request, id: str) -> Response:
        """Tick an item off. 404 means that the list has changed: fetch it again."""
        return self._set(id, ticked=True)

    def delete(self, request: Request, id: str) -> Response:
        """Untick it."""
        return self._set(id, ticked=False)

    def _set(self, id: str, *, ticked: bool) -> Response:
        if not shopping.tick(self.member, id, ticked=ticked):
            raise NotFound("The shopping list has no such item. It may have changed.")
        return done()
