# For a tag like v0.1.0: tests, then builds the binaries, the wheels and the one-file page, attaches them to
# a release, and publishes the static site.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --profile dist --locked --strip --out dist
          manylinux: auto
      - name: Build the binary
        run: |
          cargo build --profile dist --locked --target-dir build
          mkdir archives
          cp build/dist/upstar${{ matrix.suffix }} .
          tar czf archives/upstar-${{ matrix.name }}.tar.gz upstar${{ matrix.suffix }} README.md LICENSE-* docs examples rules
      - name: Try both
        run: |
          pip install dist/*.whl
          test "$(./upstar eval 'clobber("xxo")')" = '^'
          python -c "import upstar; assert upstar.clobber('xxo') == upstar.up"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.name }}
          path: |
            dist/*.whl
            archives/*

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/site
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: target/site/upstar.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  publish:
    needs: [test, build, site]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: write
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
      - run: find release-* -type f -exec gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes {} +
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/deploy-pages@v4
