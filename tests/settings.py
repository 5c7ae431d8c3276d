from quartermaster.settings import *  # noqa: F403
