packages:
  - packages/*
  - apps/*
autoInstallPeers: false
verifyDepsBeforeRun: false
strictDepBuilds: false
