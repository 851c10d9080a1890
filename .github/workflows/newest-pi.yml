# Pi changes often. This finds a broken assumption before users do.
name: Newest Pi

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux
      - name: Move every package to the newest Pi
        run: |
          version="$(npm view @earendil-works/pi-coding-agent version)"
          node scripts/toolchain.mjs true
          sed -i -E "s#(npm:@earendil-works/[a-z-]+@)[^\"]+#\1$version#" package.json {packages,apps}/*/package.json
          node scripts/toolchain.mjs pnpm install --no-frozen-lockfile
      - run: npm run typecheck
      - if: ${{ !cancelled() }}
        run: npm test
