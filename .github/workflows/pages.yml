name: Deploy to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      # With it, trunk and binaryen are downloads rather than builds.
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/ashlab
          key: tools-${{ hashFiles('scripts/tools.sh', 'Cargo.toml') }}
      # The runner has Chrome, but no font for the Chinese pages.
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y fonts-noto-cjk
      # This also builds dist/.
      - run: make test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
