"""Every code block of the manual and every docstring example runs."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import gridaudit

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
SLOW_PAGES = ("datasets.md", "differential-testing.md", "evaluation.md", "start-training.md")
FLAGS = doctest.ELLIPSIS


def run_doctest(test):
    report = []
    results = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not results.failed, "".join(report)
    return results.attempted


def run_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "100", "LINES": "50"}
    # `make test` cannot run inside itself, so make only plans its targets here.
    script = f'make() {{ command make --dry-run -C "{ROOT}" "$@"; }}\n{command}'
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(["bash", "-c", script], env=environment, check=False, **options)


def run_block(language, code, names, page):
    if language == "python":
        exec(compile(code, page, "exec"), names)
    elif language == "pycon":
        test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
        assert run_doctest(test)
        names.update(test.globs)
    elif language == "sh":
        done = run_shell(f"set -eo pipefail\n{code}")
        assert done.returncode == 0, done.stdout
    elif language == "console":
        for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
            printed = run_shell(command).stdout
            # Only three dots alone are a wildcard: maps are drawn with dots too.
            parts = re.split(r"(?<![^\s])\.\.\.(?![^\s])", expected)
            assert re.fullmatch(".*".join(map(re.escape, parts)), printed, re.DOTALL), printed
    elif language == "toml":
        assert tomllib.loads(code)
    else:
        assert language in ("text", "json"), f"a block of {language!r} cannot be run"


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] * (page.name in SLOW_PAGES)) for page in PAGES],
    ids=lambda page: page.name,
)
def test_every_code_block_runs(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    text = page.read_text("utf-8")
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert 2 * len(blocks) == len(re.findall(r"^\s*```", text, re.MULTILINE))
    for language, code in blocks:
        run_block(language, code, names, page.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_site_and_the_index_list_every_page():
    nav = tomllib.loads((ROOT / "zensical.toml").read_text("utf-8"))["project"]["nav"]
    pages = {page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")}
    listed = set(re.findall(r"'([^']+\.md)'", repr(nav)))
    assert listed == pages | {page.name for page in ROOT.glob("*.md")}
    linked = re.findall(r"\]\(([^)#]+)", (ROOT / "docs/index.md").read_text("utf-8"))
    assert pages - {f"docs/{link}" for link in linked} == {"docs/index.md"}


def test_every_docstring_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    modules = [found.name for found in pkgutil.walk_packages(gridaudit.__path__, "gridaudit.")]
    modules += ["gridaudit", "gridaudit._native.batch", "gridaudit._native.tasks"]
    ran = set()
    for module in map(importlib.import_module, modules):
        for test in doctest.DocTestFinder().find(module, extraglobs={"ga": gridaudit}):
            if run_doctest(test):
                ran.add(test.name)
    assert {
        "gridaudit.Ledger",
        "gridaudit._native.barriers",
        "gridaudit._native.batch.coverage",
    } <= ran
