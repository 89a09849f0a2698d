# Builds the Python package's wheel for each system, tests it there, and keeps it as an artifact. It publishes nothing.
name: wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [".github/workflows/wheels.yml", "python/**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --strip --manifest-path python/Cargo.toml --out dist
          # An old glibc, so that the Linux wheels also run on clusters and hosted notebooks.
          manylinux: "2014"
          rust-toolchain: stable
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl numpy pandas pytest
          pytest python/tests
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error
