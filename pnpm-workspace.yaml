packages:
  - packages/*
  - apps/*
autoInstallPeers: false
verifyDepsBeforeRun: false
strictDepBuilds: false
# npm reads the libraries' manifests in a git install, so they say `file:`, which pnpm would copy.
overrides:
  "@pi-thrift/core": "workspace:*"
  "@pi-thrift/extension-kit": "workspace:*"
  "@pi-thrift/quota": "workspace:*"
  "@pi-thrift/replies": "workspace:*"
  "@pi-thrift/secrets": "workspace:*"
