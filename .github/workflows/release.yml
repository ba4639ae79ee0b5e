name: Attach the site and the wheels to a release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/ashlab
          key: tools-${{ hashFiles('scripts/tools.sh', 'Cargo.toml') }}
      # The runner has Chrome, but no font for the Chinese pages.
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y fonts-noto-cjk
      # This also builds packages/.
      - run: make test
      # This also builds a wheel, and installs it as an author would.
      - run: make test-generators
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: dist
      - uses: actions/upload-artifact@v6
        with:
          name: packages-site
          path: |
            packages/*.zip
            packages/*.tgz

  # The site is the same on every system, so each wheel takes the one that was tested.
  wheels:
    needs: test
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64 }
          - { system: macos-latest, target: universal2-apple-darwin }
          - { system: windows-latest, target: x64 }
    runs-on: ${{ matrix.system }}
    steps:
      # Wording and presets are built in byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: dist
      - uses: PyO3/maturin-action@v1
        env:
          ASHLAB_SITE: ${{ github.workspace }}/dist
        with:
          target: ${{ matrix.target }}
          args: --release --out packages
          manylinux: auto
          docker-options: -e ASHLAB_SITE
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Try the wheel
        shell: bash
        run: |
          pip install --no-index packages/*.whl
          ashlab init "$RUNNER_TEMP/book"
          ashlab check examples/chapter
      - name: Pack the bare program, for a workflow with no Python
        if: runner.os == 'Linux'
        run: tar -czf ashlab-linux-x86_64.tar.gz -C "$(dirname "$(command -v ashlab)")" ashlab
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.system }}
          path: |
            packages/*.whl
            *.tar.gz

  release:
    needs: wheels
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
          path: files
          merge-multiple: true
      - name: Attach the packages
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          find files -type f -exec gh release upload "$GITHUB_REF_NAME" --clobber {} +
