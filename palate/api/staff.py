"""Starting and watching imports and training."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from jobs import queue
from jobs.models import Job
from recipes import paging
from recipes.api.base import MemberView, done, no_content
from recipes.importers import files, imports
from recipes.importers.readers import kaggle, limits
from recipes.importers.records import UnusableFile
from recipes.models import Import
from recommender import snapshots, versions
from recommender.models import ModelVersion


class JobSerializer(serializers.ModelSerializer):
    seconds_left = serializers.FloatField(allow_null=True)

    class Meta:
        model = Job
        fields = ["id", "kind", "status", "progress", "seconds_left", "message", "finished"]
        read_only_fields = fields


class ImportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    created = serializers.DateTimeField()
    counts = serializers.DictField(child=serializers.DictField(child=serializers.IntegerField()))
    job = JobSerializer(allow_null=True, help_text="The import, or later its undoing.")


class NewImportSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(), default=list)
    dataset = serializers.ChoiceField(list(kaggle.DATASETS), required=False)
    min_reviews = serializers.IntegerField(min_value=1, required=False)
    sample = serializers.IntegerField(min_value=1, required=False)
    drop_unrated = serializers.BooleanField(required=False)
    drop_repeated_titles = serializers.BooleanField(required=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        # As an attribute, this name would hide the serializer's own.
        source = serializers.CharField(max_length=limits.ID, default="")
        return {**super().get_fields(), "source": source}


class VersionSerializer(serializers.ModelSerializer):
    scores = serializers.DictField(child=serializers.FloatField(), allow_null=True)

    class Meta:
        model = ModelVersion
        exclude = ["name", "lessons"]


@extend_schema(tags=["staff"])
class StaffView(MemberView):
    permission_classes = [IsAdminUser]

    def latest(self, rows: QuerySet[Any], item: type[serializers.Serializer]) -> Response:
        query = paging.parsed(paging.NumberedQuery, self.request)
        before, size = query["cursor"], query["page_size"]
        rows = rows if before is None else rows.filter(pk__lt=before)
        found = list(rows.order_by("-pk")[: size + 1])
        cursor = found[size - 1].pk if len(found) > size else None
        return paging.respond(self.request, item, found[:size], cursor)


def _listing(name: str, item: type[serializers.Serializer]) -> Any:
    return extend_schema(
        operation_id=name, parameters=[paging.NumberedQuery], responses=paging.page_of(item)
    )


def _started(job: Job) -> Response:
    queue.nudge(job)
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


class ImportsView(StaffView):
    parser_classes = [MultiPartParser]

    @_listing("imports_list", ImportSerializer)
    def get(self, request: Request) -> Response:
        """Imports, the latest first."""
        return self.latest(Import.objects.select_related("job"), ImportSerializer)

    @extend_schema(request=NewImportSerializer, responses={202: ImportSerializer})
    def post(self, request: Request) -> Response:
        """Import files, or a dataset by name. Importing the same again changes nothing."""
        options = self.given(NewImportSerializer)
        chosen = [files.uploaded(upload) for upload in options.pop("files")]
        chosen += [files.download(name)] if (name := options.pop("dataset", "")) else []
        if not chosen:
            raise ValidationError({"files": "Give at least one file."}, "required")
        record = imports.draft(chosen, **options)
        try:
            imports.preview(record.files, record.source)
        except UnusableFile as error:
            imports.discard(record)
            raise ValidationError({"files": str(error)}, "unusable") from error
        queue.nudge(imports.start(record))
        return Response(ImportSerializer(record).data, status.HTTP_202_ACCEPTED)


class ImportView(StaffView):
    @extend_schema(responses=ImportSerializer)
    def get(self, request: Request, id: int) -> Response:
        """An import's progress and counts."""
        return Response(ImportSerializer(get_object_or_404(Import, pk=id)).data)

    @extend_schema(responses={202: JobSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Undo an import that has ended."""
        record = get_object_or_404(Import, pk=id)
        if imports.can_undo(record):
            return _started(imports.undo(record))
        if record.job and record.job.kind == "undo":  # a retry
            return _started(record.job)
        raise ValidationError("This import is still running, or changed nothing.", "not_undoable")


class JobView(StaffView):
    @extend_schema(responses=JobSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A job's progress, and then its outcome."""
        return Response(JobSerializer(get_object_or_404(Job, pk=id)).data)

    @no_content
    def delete(self, request: Request, id: int) -> Response:
        """Cancel a job. What it has finished stays."""
        queue.cancel(get_object_or_404(Job, pk=id))
        return done()


class VersionsView(StaffView):
    @_listing("models_list", VersionSerializer)
    def get(self, request: Request) -> Response:
        """Model versions, the latest first."""
        return self.latest(ModelVersion.objects.all(), VersionSerializer)

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Train now. If a training is already waiting, that is the one returned."""
        return _started(queue.enqueue("train"))


class LiveVersionView(StaffView):
    @extend_schema(request=None, responses=VersionSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Go back to this version."""
        version = get_object_or_404(ModelVersion, pk=id)
        try:
            versions.roll_back(version)
        except snapshots.Unusable as error:
            raise ValidationError("Its files are gone or damaged.", "unusable") from error
        return Response(VersionSerializer(version).data)
