"""Every public name explains itself, in `help()` and in an editor.

test_manual.py runs the examples.
"""

import ast
import dataclasses
import inspect
import re
import runpy
from functools import cached_property
from pathlib import Path

import pytest

import gridaudit as ga
from gridaudit import _native, datasets, reference, rewards, tasks, testing

ROOT = Path(__file__).parents[1]
STUBS = {"__init__": _native, "batch": _native.batch, "tasks": _native.tasks}


def callables(*modules):
    named = {f"{it.__name__}.{name}": getattr(it, name) for it in modules for name in it.__all__}
    return {name: thing for name, thing in named.items() if callable(thing)}


PUBLIC = callables(ga, ga.batch, testing, tasks, datasets, rewards)
MEMBERS = {
    f"{owner}.{name}": getattr(thing, name)
    for owner, thing in PUBLIC.items()
    if inspect.isclass(thing)
    for name, member in sorted(vars(thing).items())
    if name[0] != "_"
    and (
        inspect.isroutine(member)
        or inspect.isgetsetdescriptor(member)
        or isinstance(member, property | cached_property)
    )
}
TWINS = {
    name: thing
    for name, thing in callables(reference, reference.batch).items()
    if thing.__module__.startswith("gridaudit.reference")
}


def entries(thing, title):
    """The names that one section of a docstring explains."""
    section = re.search(rf"^{title}:\n((?:    .*\n?)*)", inspect.getdoc(thing), re.MULTILINE)
    return re.findall(r"^    \**(\w+): \S", section[1], re.MULTILINE) if section else []


def arguments(thing):
    return [name for name in inspect.signature(thing).parameters if name != "self"]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_a_summary_and_an_example(name):
    assert re.match(r"[A-Z].*\.\n\n(?s:.*)^Examples:\n    >>> ", inspect.getdoc(PUBLIC[name]), re.M)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isroutine(PUBLIC[name])])
def test_a_function_explains_its_arguments_its_result_and_its_errors(name):
    function = PUBLIC[name]
    assert sorted(entries(function, "Args")) == sorted(arguments(function))
    assert entries(function, "Raises")
    if inspect.signature(function).return_annotation not in (None, "None"):
        assert "\nReturns:\n" in inspect.getdoc(function)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_a_class_explains_its_fields_or_its_arguments(name):
    kind = PUBLIC[name]
    if dataclasses.is_dataclass(kind):
        fields = {field.name for field in dataclasses.fields(kind) if field.name[0] != "_"}
        assert fields <= set(entries(kind, "Attributes"))
    else:
        # Only a native class that users can make has a signature of its own.
        expected = arguments(kind) if kind.__text_signature__ else []
        assert entries(kind, "Args") == expected


@pytest.mark.parametrize("name", MEMBERS)
def test_a_method_or_an_attribute_explains_itself(name):
    member = MEMBERS[name]
    assert member.__doc__
    if callable(member):
        assert sorted(entries(member, "Args")) == sorted(arguments(member))


@pytest.mark.parametrize("name", TWINS)
def test_the_reference_points_to_its_native_twin(name):
    assert f"`{name.replace('.reference', '')}`" in TWINS[name].__doc__


def public_nodes(node, owner):
    """Each public function, class and member of a stub, with the object that it describes."""
    for each in node.body:
        if isinstance(each, ast.FunctionDef | ast.ClassDef) and each.name[0] != "_":
            thing = getattr(owner, each.name)
            if owner not in STUBS.values() or thing in PUBLIC.values():
                yield each, thing
                yield from public_nodes(each, thing)


@pytest.mark.parametrize("stub", STUBS)
def test_an_editor_shows_the_same_text_as_help(stub):
    tree = ast.parse((ROOT / f"python/gridaudit/_native/{stub}.pyi").read_text("utf-8"))
    pairs = list(public_nodes(tree, STUBS[stub]))
    assert pairs
    for node, thing in pairs:
        assert ast.get_docstring(node) == thing.__doc__, node.name


def test_every_shared_argument_has_its_one_text():
    script = runpy.run_path(str(ROOT / "scripts/shared_arguments.py"))
    for path in script["FILES"]:
        assert path.read_text("utf-8") == script["filled"](path), "run scripts/shared_arguments.py"
