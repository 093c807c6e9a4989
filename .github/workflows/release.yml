# Pushing a tag such as v0.1.0 drafts a release, with an archive and a wheel for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        # A program runs on the Linux that built it and on later ones, so this one is old.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: cargo xtask dist
      - name: Build the wheel
        run: |
          # On Windows a checkout has no links, and these would be their paths.
          rm crates/python/LICENSE-* && cp LICENSE-* crates/python
          pip install "maturin>=1.10,<2"
          maturin build --release --locked --manifest-path crates/python/Cargo.toml --out target/dist
      - name: Try both, away from the checkout
        run: |
          pip install target/dist/*.whl
          tar -xzf target/dist/*.tar.gz -C ..
          cd ..
          ghostline-*/bin/ghostline demo --json
          python -m ghostline demo --json
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
