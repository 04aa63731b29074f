# On a tag such as v1.2.3: builds the downloads and attaches them to a release, publishes the studio to Pages, and tests
# on macOS. What it does is in scripts, so that it can be tried without GitHub. docs/ports.md has the settings it needs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  downloads:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # scripts/build-windows mounts folders in a chroot
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && scripts/release "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: build-release/downloads
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/studio

  release:
    needs: downloads
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: downloads
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  # No download is for macOS, so none waits for this.
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/test-conda build-ports/conda
