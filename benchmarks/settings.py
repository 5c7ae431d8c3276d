from quartermaster.settings import *  # noqa: F403
from quartermaster.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.probes"
MIDDLEWARE = ["benchmarks.probes.count_queries", *MIDDLEWARE]
