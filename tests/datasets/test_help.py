"""Every public name of the tasks, datasets and rewards explains itself in `help()`."""

import dataclasses
import doctest
import inspect
import re

import pytest

from gridaudit import datasets, rewards, tasks

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (tasks, datasets, rewards)
    for name in module.__all__
}


@pytest.mark.parametrize("name", PUBLIC)
def test_it_names_each_argument_or_field_and_has_an_example_that_runs(name, tmp_path, monkeypatch):
    thing = PUBLIC[name]
    text = inspect.getdoc(thing)
    explained = set(re.findall(r"^    \**(\w+): ", text, re.MULTILINE))
    if dataclasses.is_dataclass(thing):
        assert {it.name for it in dataclasses.fields(thing) if it.name[0] != "_"} <= explained
    elif not inspect.isclass(thing):
        assert set(inspect.signature(thing).parameters) <= explained
        assert ("\nReturns:" in text, "\nRaises:" in text) == (True, True)

    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestFinder().find(thing, name, module=False, globs={})
    results = [doctest.DocTestRunner().run(each) for each in examples]
    assert results[0].attempted
    assert not any(result.failed for result in results)
