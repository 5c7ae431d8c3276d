"""The real settings, in a throwaway data folder. Of the environment, only DATABASE_URL counts."""

import atexit
import os
import shutil
import sys
import tempfile

# Containers often turn this off, and then every run and every process that it starts compiles the code again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

for name in [name for name in os.environ if name.startswith("QUARTERMASTER_")]:
    del os.environ[name]
os.environ["QUARTERMASTER_HOME"] = tempfile.mkdtemp(prefix="quartermaster-tests-")
atexit.register(shutil.rmtree, os.environ["QUARTERMASTER_HOME"], ignore_errors=True)

from quartermaster.settings import *  # noqa: E402, F403
from quartermaster.settings import DATABASES, HOME, RATE_LIMITS, STORAGES  # noqa: E402

# On PostgreSQL, counting adds a query now and then, which would upset the tests that count queries.
RATE_LIMITS = dict.fromkeys(RATE_LIMITS, 0)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Threads that race need a file: a database in memory locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
