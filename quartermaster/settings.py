from pathlib import Path

import django_stubs_ext
import environ
import platformdirs

from quartermaster.api.settings import REST_FRAMEWORK as REST_FRAMEWORK
from quartermaster.api.settings import SPECTACULAR_SETTINGS as SPECTACULAR_SETTINGS

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
HOME = Path(env.str("QUARTERMASTER_HOME", platformdirs.user_data_dir("quartermaster", appauthor=False)))

SECRET_KEY = "replace"
DEBUG = env.bool("QUARTERMASTER_DEBUG", False)
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "quartermaster",
    "equipment",
    "campaign",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
FORM_RENDERER = "campaign.pages.forms.Renderer"
ROOT_URLCONF = "quartermaster.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaign.templatetags.ui", "template_partials.templatetags.partials"],
        },
    }
]

DATABASES = (
    {"default": env.db_url("DATABASE_URL")}
    if env.str("DATABASE_URL", "")
    else {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "quartermaster.sqlite3",
            # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
