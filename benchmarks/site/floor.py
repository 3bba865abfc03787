"""The site's URLs, and the least that a DRF view of 24 recipes can do."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from palate.urls import urlpatterns as site
from recipes.models import Recipe


class Row(serializers.ModelSerializer):
    class Meta:
        model = Recipe
        fields = ["id", "title", "cuisine", "minutes"]


class Floor(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    @extend_schema(exclude=True)
    def get(self, request):
        rows = Recipe.objects.filter(pk__in=request.GET["ids"].split(",")).only(*Row.Meta.fields)
        return Response(Row(rows, many=True).data)


urlpatterns = [*site, path("floor/", Floor.as_view())]
