name: Attach the site to a release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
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
      # With it, an author's own workflow can run `ashlab check` without Rust.
      - name: Build the command line
        run: |
          cargo build --release --locked
          tar -czf packages/ashlab-linux-x86_64.tar.gz -C target/release ashlab
      - name: Attach the packages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" packages/* --clobber
