import os
import tempfile

os.environ["QUARTERMASTER_HOME"] = tempfile.mkdtemp(prefix="quartermaster-tests-")

from quartermaster.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
