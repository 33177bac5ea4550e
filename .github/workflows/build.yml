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
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl is linked statically, so the runner's glibc does not decide where the binary runs.
          - { os: ubuntu-latest, name: linux-x86_64, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - os: windows-latest
            name: windows-x86_64
            suffix: .exe
            target: x86_64-pc-windows-msvc
            flags: -C target-feature=+crt-static
    runs-on: ${{ matrix.os }}
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      BINARY: ladya-${{ matrix.name }}${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component llvm-tools --target ${{ matrix.target }}
      - run: rustup default 1.95
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # zstd is written in C, so musl needs its own C compiler.
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: cargo test --locked --all-features
      - run: python scripts/pgo_build.py "$BINARY" --features alice --target ${{ matrix.target }}
      - run: python scripts/notices.py ladya-${{ matrix.name }}-notices.txt --features alice --target ${{ matrix.target }}
      - run: '"./$BINARY" bench && "./$BINARY" alice --help'
      - uses: actions/upload-artifact@v7
        with:
          name: ladya-${{ matrix.name }}
          path: ladya-${{ matrix.name }}*

  release:
    # The binaries that were built are published even if another platform has failed.
    if: ${{ !cancelled() && needs.check.result == 'success' && startsWith(github.ref, 'refs/tags/v') }}
    needs: [check, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: binaries
          merge-multiple: true
      # A second run, after a failed platform, adds to the release.
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber binaries/* LICENSE
        env:
          GH_TOKEN: ${{ github.token }}
