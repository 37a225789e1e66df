# A tag such as v1.2.3 publishes the npm tarball and a standalone executable for each platform.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

env:
  RELY_UPDATE_SOURCE: ${{ github.repository }}

defaults:
  run:
    shell: bash

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npm run test:install
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: '*.tgz'
          if-no-files-found: error

  executable:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm run build:binary
      - name: It indexes this repository and answers
        run: |
          checksum=$(echo release/*.sha256)
          program=${checksum%.sha256}
          "$program" trust
          "$program" def selfCommand | grep self.ts
          "$program" --as=reliant --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: release/
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [package, executable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - name: Publish, keeping a version such as 1.2.3-rc.1 from `reliary update`
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes --prerelease=${{ contains(github.ref_name, '-') }}
