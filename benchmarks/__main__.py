"""Runs the benchmarks that are named, or all of them. `DATABASE_URL`, if set, must be an empty database."""

import os
import sys
from tempfile import TemporaryDirectory

import django

with TemporaryDirectory() as home:
    os.environ |= {"QUARTERMASTER_HOME": home, "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}
    django.setup()

    from benchmarks import suite

    suite.run(sys.argv[1:])
