# Build every download, try each on its own system, and attach them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  windows-and-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      # The trial of the Debian package mounts /proc in a minimal system.
      options: --privileged
    steps:
      - name: Install make and Python
        run: apt-get update && apt-get install -y ca-certificates git make python3-venv xz-utils
      - uses: actions/checkout@v4
        with:
          # The trial of an upgrade builds the last release.
          fetch-depth: 0
      - name: Require the tag to match the version
        if: github.ref_type == 'tag'
        run: grep -F "__version__ = \"${GITHUB_REF_NAME#v}\"" desktop/chalkgrid/__init__.py
      - run: git config --global --add safe.directory "*"
      - run: make test-installers
      - uses: actions/upload-artifact@v4
        with:
          name: dist-windows-and-linux
          path: dist/
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots-wine-and-linux
          path: build/screenshots/

  try-on-windows:
    needs: windows-and-linux
    runs-on: windows-2022
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist-windows-and-linux
      - name: Check the installed and the portable program, with and without a console
        shell: pwsh
        run: |
          function Test-Program($folder, $name) {
            foreach ($program in "Chalkgrid", "chalkgrid-cli") {
              # PowerShell does not wait for a windowed program by itself.
              $check = Start-Process "$folder\$program.exe" -Wait -PassThru `
                -ArgumentList "--self-check check-$name-$program.png"
              Get-Content "check-$name-$program.txt"
              if ($check.ExitCode -ne 0) { exit 1 }
            }
          }
          $folder = "$env:RUNNER_TEMP\Школьные программы\Chalkgrid"
          $installer = Get-Item Chalkgrid-*-windows-x64.exe
          Start-Process $installer -ArgumentList "/S /D=$folder" -Wait
          Test-Program $folder installed
          Start-Process "$folder\Uninstall Chalkgrid.exe" -ArgumentList "/S" -Wait
          if (Test-Path "$folder\chalkgrid-runtime") { exit 1 }
          Expand-Archive (Get-Item Chalkgrid-*-portable.zip) portable
          Test-Program "$PWD\portable\Chalkgrid" portable
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots-windows
          path: check-*

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make installer-macos
      - name: Check the program inside the disk image
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/volume"
          "$RUNNER_TEMP/volume/Chalkgrid.app/Contents/MacOS/chalkgrid" --self-check "$PWD/macos.png"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist/
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots-${{ matrix.runner }}
          path: macos.png

  release:
    # It waits for macOS, but goes on without a disk image that failed: that one is not uploaded.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.try-on-windows.result == 'success' }}
    needs: [try-on-windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- * ../SHA256SUMS
