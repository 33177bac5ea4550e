name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, suffix: "" }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe, flags: -C target-feature=+crt-static }
          - { os: macos-latest, name: macos-arm64, suffix: "" }
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --all-features
      - run: cargo build --locked --release
      - run: cp target/release/ladya${{ matrix.suffix }} ladya-${{ matrix.name }}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ladya-${{ matrix.name }}
          path: ladya-${{ matrix.name }}${{ matrix.suffix }}

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: binaries
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes binaries/* LICENSE
        env:
          GH_TOKEN: ${{ github.token }}
