name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo scripts/install-test-packages
          # Chromium's sandbox needs user namespaces, which Ubuntu denies to programs that are not installed.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: brew install fish
        if: runner.os == 'macOS'
      - run: npm ci
      - run: npm run lint && npm run typecheck
        if: runner.os == 'Linux'
      - run: npm test
      - run: xvfb-run -a npm run check:install
        if: runner.os == 'Linux'
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: candela-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
            release/*.zip
          if-no-files-found: error
