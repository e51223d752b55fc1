# Builds and tries the packages of each platform, and keeps them as artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  samples:
    name: Classic's sample robots
    runs-on: ubuntu-24.04
    container: debian:bookworm
    timeout-minutes: 10
    steps:
      - run: |
          apt-get update
          apt-get download robocode
          dpkg-deb --extract robocode_*.deb robocode
      - uses: actions/upload-artifact@v7
        with:
          name: samples
          path: robocode/usr/share/games/robocode/robots
          if-no-files-found: error
          retention-days: 1

  packages:
    name: ${{ matrix.platform }}
    needs: samples
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-2025 }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: samples
          path: ${{ runner.temp }}/samples
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash .ci/package

      - name: Play the sample cases with the wheel's program
        env:
          JARENA_TEST_SAMPLES: ${{ runner.temp }}/samples
        run: |
          python -m pip install --no-index --find-links target/dist jarena
          python -c 'import jarena; print(jarena.battle(["demo.Orbiter", "demo.Target"]).hash)'
          JARENA_TEST_PROGRAM=$(python -c 'import shutil; print(shutil.which("jarena"), end="")') \
            cargo test --locked --test conformance -- --include-ignored samples::

      - name: Test the confinement, robots that misbehave, and what robots can see
        run: |
          jarena doctor
          cargo test --locked --lib -- --include-ignored os::
          cargo test --locked --test pool --test determinism

      - name: Play a battle from the archive
        working-directory: ${{ runner.temp }}
        env:
          JARENA_CACHE: ${{ runner.temp }}/archive-cache
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], "archive")' \
            "$(find "$GITHUB_WORKSPACE/target/dist" -name '*.zip' -o -name '*.tar.gz')"
          cd archive/jarena-*
          ./jarena battle demo.Orbiter demo.Weaver

      - name: Play a battle from the .deb
        if: runner.os == 'Linux'
        working-directory: ${{ runner.temp }}
        env:
          JARENA_CACHE: ${{ runner.temp }}/deb-cache
        run: |
          sudo dpkg --install "$GITHUB_WORKSPACE"/target/dist/*.deb
          /usr/bin/jarena battle demo.Orbiter demo.Weaver

      - uses: actions/upload-artifact@v7
        with:
          name: jarena-${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error

  cargo:
    name: Cargo
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # Cargo cannot fetch from a shallow clone.
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo package --locked
      - name: Install from Git without naming a package, and play a battle
        working-directory: ${{ runner.temp }}
        run: |
          cargo install --locked --debug --git "file://$GITHUB_WORKSPACE"
          jarena battle demo.Orbiter demo.Weaver
