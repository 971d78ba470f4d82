# Linux runs the same script as a local check. No job needs a GPU.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # A new release can bring new lints, so it is taken by choice.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # Ubuntu's own packages of these are snaps.
      CHROMIUM: google-chrome
      FIREFOX: firefox
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
      - name: Keep the report of golden images that failed
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: golden-report-linux
          path: |
            target/golden/report.html
            integrations/bevy/target/golden/report.html
          if-no-files-found: ignore

  # Direct3D 12 on WARP, and Metal. The tests that are left out need X11 or Debian's tools.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --lib --bins --test memory
      - run: >-
          cargo test --locked --test suite --
          --skip window:: --skip parity --skip assets::shaping --skip assets::pictures
          --skip picture_of_another_format --skip kit::check_command --skip kit::hang
      - name: Keep the report of golden images that failed
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: golden-report-${{ matrix.os }}
          path: target/golden/report.html
          if-no-files-found: ignore
