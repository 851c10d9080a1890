# Publishes the snapshot of free models and its page. Set Settings > Pages > Source to
# "GitHub Actions" first. It reads public lists, with no secret, and carries no prompt.
name: Catalog

on:
  schedule:
    # Every 15 minutes, away from the top of the hour, when GitHub drops scheduled runs.
    - cron: "7,22,37,52 * * * *"
  workflow_dispatch:
    inputs:
      allow-empty:
        description: Accept that a service no longer has free models
        type: boolean
        default: false

permissions: {}

# Each run builds on the one before it.
concurrency:
  group: catalog
  cancel-in-progress: false

jobs:
  collect:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - id: pages
        uses: actions/configure-pages@v5
      - name: Collect and validate
        env:
          # The query keeps a cached copy of an older snapshot from being served.
          PREVIOUS: ${{ steps.pages.outputs.base_url }}/latest.json?run=${{ github.run_id }}
          ALLOW_EMPTY: ${{ inputs.allow-empty && '--allow-empty' || '' }}
        run: >-
          node scripts/toolchain.mjs node apps/catalog-publisher/src/main.ts
          --out "$RUNNER_TEMP/site" --previous "$PREVIOUS" $ALLOW_EMPTY
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: collect
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
