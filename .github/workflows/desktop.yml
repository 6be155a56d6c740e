# The tests on Windows and macOS, with desktop VS Code, which @vscode/test-electron downloads.
# This workflow has not been run: the project has only been tested on Linux, by .ci/run. Tests that use symbolic links,
# file modes, signals or sh may need work on Windows.
name: Windows and macOS

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - name: The extension in desktop VS Code
        run: npm run test:editor
      - name: The engine, the command line and the servers
        if: ${{ !cancelled() }}
        run: npm test
