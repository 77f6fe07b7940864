# Needs Python 3.11+, Rust and make. Everything else is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
export VIRTUAL_ENV := $(CURDIR)/.venv
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python

# Shows what a command printed only if it fails.
quietly = $(1) > .venv/last.log 2>&1 || { cat .venv/last.log; exit 1; }

PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4

.PHONY: demo test test-all test-arm lint docs bench build quick-build dist try-dist

demo: build
	$(BIN)/gridaudit solve examples/maps/keys.txt --lock r=R --lock b=B --goal E --one-way '^<>v'
	$(BIN)/gridaudit chests examples/maps/dungeon.txt
	$(BIN)/gridaudit region examples/maps/cave.txt
	$(BIN)/gridaudit carve examples/maps/walk.json
	@mkdir -p out
	$(BIN)/gridaudit solve examples/maps/tower.tmx --config examples/maps/gridaudit.toml --png out/stuck.png
	$(BIN)/gridaudit solve examples/world/keep.world --config examples/world/gridaudit.toml --png out/world.png
	$(BIN)/gridaudit solve examples/maps/cliffs.txt --config examples/maps/cliffs.toml --png out/cliffs.png
	$(BIN)/gridaudit sample reachable_region_size --seed 1 --out out/board.png
	$(BIN)/gridaudit sample reachable_chest_count --seed 1 --out out/dungeon.png

# The second pytest run puts the kernels' cross-checks through the code for CPUs without AVX2.
test: lint
	cargo test --locked
	$(PYTEST) --dist loadfile -m "not slow"
	GRIDAUDIT_PORTABLE=1 $(PYTEST) tests/audits -m "kernels and not slow"

test-all: test
	$(PYTEST) --dist loadfile -m slow
	$(PYTEST) tests/audits -m "hypothesis and not slow" --hypothesis-profile thorough
	GRIDAUDIT_PORTABLE=1 $(PYTEST) tests/audits -m kernels --hypothesis-profile thorough

# The Rust tests on the NEON code, under emulation. It needs qemu-user, gcc-aarch64-linux-gnu and
# Rust's standard library for the target.
test-arm:
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
	cargo test --locked --lib --target aarch64-unknown-linux-gnu

lint: quick-build .venv/has-test
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest gridaudit._native --mypy-config-file pyproject.toml

# The site goes to out/site. It is made from the stubs and the sources, so it needs no build.
docs: .venv/has-docs
	rm -rf out/manual
	mkdir -p out/manual
	cp -R *.md LICENSE docs examples scripts out/manual
	PATH="$(VIRTUAL_ENV)/bin:$$PATH" zensical build --clean --strict
	$(BIN)/python scripts/check_site_files.py out/site

# make bench ONLY="fills batches" runs some of the groups.
bench: build .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

build: .venv/has-build
	@echo "Building a release. The first time takes a few minutes."
	@$(call quietly,$(BIN)/maturin develop --release --locked)

quick-build: .venv/has-build
	@echo "Building for the tests."
	@$(call quietly,$(BIN)/maturin develop --profile quick --locked)

# zig links against the old glibc that manylinux2014 asks for.
dist: .venv/has-dist
	rm -rf dist
	$(BIN)/maturin sdist --out dist
	PATH="$(VIRTUAL_ENV)/bin:$$PATH" maturin build --release --locked --out dist \
		$(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

try-dist: dist
	$(PYTHON) scripts/try_install.py dist/*.whl
	$(PYTHON) scripts/try_install.py dist/*.tar.gz
	$(PYTHON) scripts/try_install.py "git+file://$(CURDIR)"

$(BIN)/python:
	@$(PYTHON) -m venv .venv

# Dependency groups need pip 25.1.
.venv/has-%: pyproject.toml | $(BIN)/python
	@echo "Installing the $* tools into .venv."
	@$(call quietly,$(BIN)/python -m pip install "pip>=25.1")
	@$(call quietly,$(BIN)/python -m pip install --group $*)
	@touch $@
