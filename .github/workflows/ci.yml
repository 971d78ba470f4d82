# Runs the same script as a local check. It installs Mesa's software drivers, so it needs no GPU.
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

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
      - name: Keep the report of golden images that failed
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: golden-report
          path: target/golden/report.html
          if-no-files-found: ignore
