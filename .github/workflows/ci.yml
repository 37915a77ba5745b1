name: Test and publish the app

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/tempolearn
          key: toolchain-${{ runner.os }}-${{ hashFiles('scripts/toolchain.js') }}
      - run: npm test
      - run: mkdir site && cp dist/classroom.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  # conda-forge has Emscripten only for x86-64 Linux, so these bring emsdk.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba${{ runner.os == 'Windows' && '.exe' || '' }}
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
        shell: bash
      - run: npm run build
      - run: npx vitest run tests/npm/models tests/npm/patterns tests/npm/recognition tests/npm/rules

  pages:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
