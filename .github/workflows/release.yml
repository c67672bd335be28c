# Builds the packages of a tag, and keeps them with the run. It publishes nothing.
name: release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
env:
  UNITY: '1'

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names the project's version
        run: grep -F "project(CudaLaunchTidy VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt

  any-linux:
    needs: version
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package wheel tarball conda
      # Ubuntu otherwise denies bubblewrap its namespaces.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev try-packages
      - uses: actions/upload-artifact@v4
        with:
          name: any-linux
          if-no-files-found: error
          path: |
            build/packages/*.whl
            build/packages/*.tar.gz
            build/packages/conda

  debian:
    needs: version
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package deb
      - uses: actions/upload-artifact@v4
        with:
          name: debian-12
          if-no-files-found: error
          path: build/packages/*.deb
