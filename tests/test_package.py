import inspect
import os
import subprocess
import sys

import pytest

import gridaudit as ga
from gridaudit import reference


def printed(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def test_importing_loads_nothing_but_numpy_and_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import gridaudit, gridaudit.cli, gridaudit.reference, gridaudit.rewards, gridaudit.tasks
import gridaudit.testing
loaded = {name for name in set(sys.modules) - before if hasattr(sys.modules[name], "__file__")}
loaded = {name.split(".")[0] for name in loaded}
print(sorted(loaded - sys.stdlib_module_names))
"""
    assert printed(script) == "['gridaudit', 'numpy']"


def test_the_reference_and_the_testing_kit_load_when_first_used():
    script = """
import sys
import gridaudit as ga
print("gridaudit.reference" in sys.modules, "gridaudit.testing" in sys.modules)
print(ga.reference.region_size([".."], (0, 0)), ga.testing.assert_connected(["."]))
print(hasattr(ga, "testings"))
"""
    assert printed(script).splitlines() == ["False False", "2 None", "False"]


def test_a_missing_extra_is_named():
    script = """
import sys
sys.modules["hypothesis"] = None
from gridaudit import testing
testing.assert_connected(["."])
try:
    testing.grids()
except ImportError as error:
    print(error)
"""
    assert "'testing' extra" in printed(script)


def test_the_portable_path_can_be_forced():
    script = "import gridaudit._native as native; print(native._backend)"
    assert printed(script, GRIDAUDIT_PORTABLE="1") == "portable"


CALLS = [getattr(module, name) for module in (ga, ga.batch) for name in module.__all__]


@pytest.mark.parametrize("call", list(filter(inspect.isbuiltin, CALLS)))
def test_every_native_call_has_a_twin_and_keyword_only_options(call):
    twins = reference.batch if call.__module__.endswith("batch") else reference
    ours, theirs = (
        inspect.signature(each).parameters.values()
        for each in (call, getattr(twins, call.__name__))
    )
    # Only the targets of a level that has a goal may be left out.
    required = [each.name for each in ours if each.default is each.empty or each.name == "targets"]
    assert required == [each.name for each in theirs if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert all(each.kind is each.KEYWORD_ONLY for each in ours if each.name not in required)
