name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
      # Every test and example links Bevy. With debug information they would crowd a runner's disk.
      CARGO_PROFILE_DEV_DEBUG: "false"
    steps:
      - uses: actions/checkout@v7
        with:
          # scripts/try-plugins has cargo fetch this checkout, which it cannot do from a shallow one.
          fetch-depth: 0
      - uses: ./.github/actions/rust
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ matrix.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      - run: bash .ci/run

  scripts:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
      - run: shellcheck -x .ci/run scripts/{install-packages,package,play,test} scripts/try-* scripts/*/*.sh
