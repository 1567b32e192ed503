#!/bin/sh
# Installs the Debian or Ubuntu packages that the build lacks. With nothing missing it does nothing
# and needs no network. The CUDA toolkit is left to the user: it is large, and optional.
set -eu

missing=""
need() { missing="$missing $1"; }
has() { command -v "$1" >/dev/null; }

# CC may hold arguments, as in "ccache gcc".
has "${CC%% *}" || need gcc
has g++ || need g++
has python3 || need python3
if [ -z "${OPENBLASDIR:-}" ]; then
    has pkg-config || need pkg-config
    pkg-config --exists openblas 2>/dev/null || need libopenblas-dev
    pkg-config --exists lapacke 2>/dev/null || need liblapacke-dev
fi
[ -n "$missing" ] || exit 0

if ! has apt-get; then
    echo "make deps: install your system's equivalents of these packages:$missing" >&2
    exit 1
fi
echo "make deps: installing$missing"
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
as_root apt-get update -qq
# shellcheck disable=SC2086 # one word per package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing
