import os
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
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside maps and scenes, which is not part of the project."""
    folder = os.environ.get("GRIDAUDIT_CORPUS")
    if not folder:
        pytest.skip("GRIDAUDIT_CORPUS is not set")
    return Path(folder)
