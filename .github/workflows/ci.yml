name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  lint-and-test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: out/site

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: python scripts/try_install.py dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: dist-sdist
          path: dist

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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
      - uses: actions/upload-artifact@v7
        with:
          name: dist-free-threaded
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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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
          python -m pytest tests/audits tests/cli tests/maps tests/reports tests/tasks tests/test_testing_kit.py
      - name: Test the datasets
        # pyarrow has no wheel for Windows on Arm.
        if: matrix.os != 'windows-11-arm'
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --group test
          python -m pytest tests/datasets
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [lint-and-test, oldest-rust, sdist, free-threaded-wheel, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Check that the tag names the version that was built
        run: test -f "dist/gridaudit-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Attach every wheel and the sdist to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
