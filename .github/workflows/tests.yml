name: Tests

on:
  push:
    branches: [main]
  pull_request:
  # Nothing is pinned or cached, so the weekly run meets each dependency's newest release.
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  OMP_NUM_THREADS: "1"

jobs:
  test:
    name: Python ${{ matrix.python }}, ${{ matrix.resolution }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
        resolution: [highest]
        include:
          - python: "3.11"
            resolution: lowest-direct
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv pip install --system --resolution ${{ matrix.resolution }} --editable ".[test]"
      - run: python -m pytest --numprocesses=auto --dist=loadfile -m "not simulation"
        env:
          EVALKIT_REQUIRE_BROWSER: "1"

  colab:
    name: The libraries that Colab pins
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: bash .github/colab.sh

  full:
    name: Lint, simulations, site and frameworks
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run
