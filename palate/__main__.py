import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palate.settings")
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])  # or Django hides what is wrong
    except (ValueError, OSError, ImproperlyConfigured) as error:
        sys.exit(f"A setting in the environment is unusable: {error}")
    try:
        execute_from_command_line(["palate", *sys.argv[1:]])
    except ImproperlyConfigured as error:  # nearly always a backend whose library is missing
        sys.exit(f"{error}. PostgreSQL needs Palate's `postgres` extra, and a bucket its `s3` one.")
    except OperationalError as error:
        sys.exit(f"The database failed: {str(error).splitlines()[0]}")


if __name__ == "__main__":
    main()
