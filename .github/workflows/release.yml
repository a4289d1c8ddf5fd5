name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: The tag is the version in package.json
        run: |
          version=v$(node -p 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, and package.json has $version."
            exit 1
          fi
      - run: go test ./cmd/...
      - run: GOOS=windows go vet ./cmd/... && GOOS=darwin go vet ./cmd/...
      - run: npm ci --ignore-scripts
      - run: mkdir release && npm pack --pack-destination release
      - run: ./build.sh native
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
          compression-level: 0

  # Each system runs its own program and the npm package before anything is published.
  try:
    needs: build
    strategy:
      matrix:
        include:
          - {runner: ubuntu-latest, unpack: tar -xzf release/whymatch-linux-amd64.tar.gz -C native}
          - {runner: macos-latest, unpack: tar -xzf release/whymatch-darwin-arm64.tar.gz -C native}
          - {runner: windows-latest, unpack: 7z x release/whymatch-windows-amd64.zip -onative}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          sparse-checkout: examples
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - run: mkdir native && ${{ matrix.unpack }}
      - run: native/whymatch check examples "$GITHUB_WORKSPACE/examples/autogen"
      - run: npm install --global ./release/whymatch-*.tgz
      - run: whymatch check examples "$GITHUB_WORKSPACE/examples/autogen"

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
