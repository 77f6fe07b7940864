name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint-and-test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Compile with the version that Cargo.toml declares
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -er '.packages[0].rust_version')
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked --all-targets --all-features

  # The stable ABI does not cover free-threaded Python, so it needs a wheel of its own.
  free-threaded-wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14t"
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2014"
          args: --release --locked --out dist --interpreter python3.14t
      - run: python -m pip install dist/*cp314t*.whl hypothesis pytest scipy
      - name: Check that importing leaves the GIL off
        run: python -W error -c "import sys, gridaudit; assert not sys._is_gil_enabled()"
      - name: Test the wheel on several threads
        run: python -m pytest tests/audits/test_*threads*.py tests/audits/test_{batches,unruly_arguments}.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-free-threaded
          path: dist

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-15
          - windows-2025
          - windows-11-arm
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2014"
          args: --release --locked --out dist
      - run: python scripts/try_install.py dist/*.whl
      - name: Test the wheel
        run: |
          python -m pip install "$(echo dist/*.whl)[maps]" hypothesis pandas pillow pytest scikit-learn scipy
          python -m pytest tests/audits tests/cli tests/maps tests/tasks tests/test_testing_kit.py
      - name: Test the datasets
        # pyarrow has no wheel for Windows on Arm.
        if: matrix.os != 'windows-11-arm'
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --group test
          python -m pytest tests/datasets
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist
