import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"))
settings.load_profile("seeded")

# A shell ignores Ctrl-C in background jobs, which the programs that tests interrupt would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Keep Hugging Face's libraries off the network and out of the user's cache."""
    cache = tempfile.TemporaryDirectory()
    config.add_cleanup(cache.cleanup)
    os.environ.update(HF_HOME=cache.name, HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside maps and scenes, which is not part of the project."""
    folder = os.environ.get("GRIDAUDIT_CORPUS")
    if not folder:
        pytest.skip("GRIDAUDIT_CORPUS is not set")
    return Path(folder)
