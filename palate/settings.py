"""Every setting comes from the environment; docs/running.md lists them."""

import os
from operator import attrgetter
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from django.conf import global_settings

from palate import host

django_stubs_ext.monkeypatch()
env = environ.Env()
# A variable that is set to nothing, as Compose leaves them, counts as unset.
env.ENVIRON = {name: value for name, value in os.environ.items() if value}

DATA_DIR = Path(env.str("PALATE_DATA_DIR", "") or platformdirs.user_data_dir("palate"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
INDEX_DIR = DATA_DIR / "index"
SNAPSHOT_DIR = DATA_DIR / "models"
MEDIA_ROOT = DATA_DIR / "media"
MEDIA_URL = "/media/"
SERVE_LOCK = DATA_DIR / "serve.lock"
# With a bucket, hosts share uploads, photos and snapshots. boto3 reads the AWS_ variables itself.
if SHARED_STORAGE := env.str("PALATE_S3_BUCKET", ""):
    STORAGES = global_settings.STORAGES | {
        "default": {
            "BACKEND": "storages.backends.s3.S3Storage",
            "OPTIONS": {"bucket_name": SHARED_STORAGE, "max_memory_size": 8 * 2**20},
        }
    }

DEBUG = False
SECRET_KEY = env.str("PALATE_SECRET_KEY", "") or host.secret_key(DATA_DIR)
REMOTE_PHOTOS = env.bool("PALATE_REMOTE_PHOTOS", True)
WEB_WORKERS = env.int("PALATE_WEB_WORKERS", 0)
RETRAIN_MINUTES = env.float("PALATE_RETRAIN_MINUTES", 60)

# Address

SITE_URL = env.str("PALATE_URL", "").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and not (_site.scheme in ("http", "https") and _site.hostname):
    raise ValueError("PALATE_URL must be a whole address, such as https://recipes.example.org.")
_https = _site.scheme == "https"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [_site.hostname] if _site.hostname else host.names()
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"] if _site.hostname else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = ["^(livez|healthz|metrics)$"]
SECURE_HSTS_SECONDS = 180 * 24 * 3600 * _https
# HSTS for subdomains and preloading bind a whole domain, which is not Palate's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Palate does not speak TLS itself, so an https address means a proxy in front.
_proxies = env.int("PALATE_PROXIES", int(_https))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _proxies else None
# Browsers ignore the header over plain http, and log an error for it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CORS_ALLOWED_ORIGINS = env.list("PALATE_CORS_ORIGINS", default=[])
CORS_URLS_REGEX = "^/(api|_allauth)/"
CORS_ALLOW_HEADERS = ["content-type", "if-none-match", "x-session-token"]
CORS_EXPOSE_HEADERS = ["etag", "retry-after"]

# Django

INSTALLED_APPS = [
    "palate",
    "insights",
    "kitchen",
    "recommender",
    "recipes",
    "jobs",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.headless",
    "allauth.usersessions",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "palate.monitoring.timed",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "django.middleware.http.ConditionalGetMiddleware",
    "palate.api.middleware.answers",
    "palate.middleware.content_security_policy",
    "palate.middleware.fragments_apart",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.authentication.stay_signed_in",
    "palate.middleware.size_limit",
    "palate.api.middleware.strict_json",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "insights.usage.noticing",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
ROOT_URLCONF = "palate.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel the folder is palate/templates, which APP_DIRS finds.
        "DIRS": [Path(__file__).parents[1] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.contrib.humanize.templatetags.humanize", "recipes.display"],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # no collectstatic step
WHITENOISE_MAX_AGE = 3600
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# Monitoring

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "class": "pythonjsonlogger.json.JsonFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        },
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "json" if (_json := env.bool("PALATE_JSON_LOGS", False)) else "plain",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "palate.requests": {"level": "INFO" if _json else "WARNING"},
    },
}
METRICS_TOKEN = env.str("PALATE_METRICS_TOKEN", "")
METRICS_DIR = DATA_DIR / "metrics"
METRICS_DIR.mkdir(exist_ok=True)
if METRICS_TOKEN:  # web processes then share their counts through files
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(METRICS_DIR)

# Database

if (_url := env.str("DATABASE_URL", "")) and "://" not in _url:
    raise ValueError("DATABASE_URL must be an address, such as postgres://user:password@host/name.")
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(_url)
    if _url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "palate.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction fails at once when it meets another writer; this kind waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=100000000",
    }

# Background work


def _every(seconds: int, task: str) -> dict[str, Any]:
    return {"task": task, "schedule": seconds, "options": {"expires": seconds + 5}}


REDIS_URL = env.str("REDIS_URL", "")
BROKER_FILE = DATA_DIR / "broker.sqlite3"
_impatient = {"socket_connect_timeout": 1, "socket_timeout": 2}
CACHES = {
    "default": {
        "BACKEND": "palate.cache.FallbackCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _impatient,
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{BROKER_FILE}"
if REDIS_URL:  # a page must not wait for a broker that is down. Workers retry by themselves
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False  # the sweep sends again whatever was not delivered
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "short"
CELERY_TASK_ROUTES = {"jobs.tasks.run": {"queue": "long"}}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# What is due is decided from the database, so beat needs no state file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": _every(3, "jobs.tasks.sweep"),
    "retrain": _every(10, "recommender.tasks.retrain"),
    "insights": _every(60, "insights.tasks.refresh"),
    "tidy": _every(3600, "palate.tasks.tidy"),
}
# Kind: (lane, function). A lane runs one job at a time.
JOB_KINDS = {
    "import": ("catalogue", "recipes.importers.job.run"),
    "undo": ("catalogue", "recipes.importers.undo.run"),
    "analyse": ("catalogue", "recipes.analysis.run"),
    "train": ("models", "recommender.training.run"),
    "insights": ("insights", "insights.reports.run"),
}

# Members

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600

SENDS_MAIL = bool(_url := env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(_url or "dummymail://"))
EMAIL_TIMEOUT = 15
if SENDS_MAIL:
    CELERY_BEAT_SCHEDULE["mail"] = _every(2, "accounts.tasks.send_mail")
DEFAULT_FROM_EMAIL = env.str("PALATE_FROM_EMAIL", "") or f"palate@{_site.hostname or 'localhost'}"

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_REDIRECT_URL = "welcome"
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupForm"
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SENDS_MAIL else "none"
ACCOUNT_USER_DISPLAY = attrgetter("email")  # a name is free text, which must not reach mail
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Palate] "
ACCOUNT_DEFAULT_HTTP_PROTOCOL = _site.scheme or "http"
ALLAUTH_TRUSTED_PROXY_COUNT = _proxies
HEADLESS_CLIENTS = ("app",)
HEADLESS_TOKEN_STRATEGY = "accounts.authentication.Tokens"

# API

READS_A_MINUTE = env.int("PALATE_READS_A_MINUTE", 1200)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.AppTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["palate.api.throttling.CallerThrottle"],
    "EXCEPTION_HANDLER": "palate.api.errors.handle",
    "NUM_PROXIES": _proxies,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Palate",
    "DESCRIPTION": "Recipes, ratings and a personal feed.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "TraitEnum": "recipes.serializers.TRAIT_NAMES",
        "FeedbackKindEnum": "recipes.serializers.FEEDBACK_KINDS",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "palate.api.schema.completed",
    ],
    "AUTHENTICATION_WHITELIST": ["accounts.authentication.AppTokenAuthentication"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
