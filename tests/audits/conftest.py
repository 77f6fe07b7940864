import pytest

import gridaudit
from gridaudit import reference


@pytest.fixture(params=[gridaudit, reference], ids=["native", "reference"])
def api(request):
    """The engine and its twin, which one suite tests alike."""
    return request.param
