name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      # Wine runs in a namespace of its own.
      options: --privileged
      volumes:
        - /usr/local/lib/android/sdk/ndk:/ndk:ro
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/prepare-debian
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Choose the runner's newest NDK
        run: echo "ANDROID_NDK_HOME=$(printf '%s\n' /ndk/* | sort -V | tail -n 1)" >>"$GITHUB_ENV"
      - run: tools/release
      - run: tools/test-release
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist

  publish:
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes "CHANGELOG.md tells what is new." ./*
        env:
          GH_TOKEN: ${{ github.token }}
