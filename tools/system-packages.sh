#!/bin/sh
# Installs one group of Debian or Ubuntu packages, or prints the command where it lacks the rights.
set -eu

case "$1" in
python)
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "Chalkgrid needs Python 3.11 or later as python3." >&2
        exit 1
    fi
    python3 -c 'import ensurepip' 2>/dev/null && exit 0
    wanted="python3-venv"
    ;;
qt)
    wanted="libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libx11-xcb1
        libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
        libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xfixes0 libxcb-sync1 libxcb-xkb1"
    ;;
oracles)
    wanted="ngspice mono-mcs mono-runtime fp-compiler poppler-utils gnumeric gcc g++ libc6-dev git"
    ;;
freeze)
    wanted="binutils xvfb"
    ;;
linux)
    wanted="binutils pigz rpm"
    ;;
windows)
    wanted="nsis gcc-mingw-w64-x86-64-win32"
    ;;
trials)
    wanted="wine wine64 debootstrap appstream desktop-file-utils shared-mime-info xdotool
        gcc libc6-dev git qemu-user weston xvfb"
    ;;
esac

command -v dpkg-query >/dev/null || exit 0
# Newer releases renamed some libraries, and provide the old names.
present=$(dpkg-query -W -f='${db:Status-Abbrev} ${Package} ${Provides}\n' | grep '^.i' | tr ', ' '\n\n')
missing=
for package in $wanted; do
    echo "$present" | grep -qxF "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

install="apt-get update; apt-get install -y --no-install-recommends$missing"
if [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive sh -c "$install"
elif sudo -n true 2>/dev/null; then
    sudo DEBIAN_FRONTEND=noninteractive sh -c "$install"
else
    printf 'Some system packages are missing. Run this, then try again:\n\n' >&2
    printf "    sudo sh -c '%s'\n\n" "$install" >&2
    exit 1
fi
