#!/bin/sh
# Installs the Debian or Ubuntu packages that the build lacks. With nothing missing it does nothing
# and needs no network. The CUDA toolkit is left to the user: it is large, and optional.
set -eu

missing=""
need() { missing="$missing $1"; }
has() { command -v "$1" >/dev/null; }
has_package() { pkg-config --exists "$1" 2>/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

install_missing() {
    [ -n "$missing" ] || return 0
    if ! has apt-get; then
        echo "make deps: install your system's equivalents of these packages:$missing" >&2
        return 1
    fi
    echo "make deps: installing$missing"
    # shellcheck disable=SC2086 # one word per package
    as_root apt-get "$@" update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get "$@" install -y -qq $missing
}

# CC may hold arguments, as in "ccache gcc".
has "${CC%% *}" || need gcc
has g++ || need g++
has python3 || need python3
if [ -z "${OPENBLASDIR:-}" ]; then
    has pkg-config || need pkg-config
    has_package openblas || need libopenblas-dev
    has_package lapacke || need liblapacke-dev
fi
install_missing

# A machine with no network gives up soon on the rest, and goes on.
install_optional() {
    install_missing -oAcquire::Retries=0 -oAcquire::http::Timeout=10 ||
        echo "make deps: going on without$missing, which only $1 needs" >&2
}

missing=""
has gfortran || need gfortran
install_optional "the Fortran module"

missing=""
has pkg-config || need pkg-config
has_package mpi-c || need libopenmpi-dev
has mpirun || need openmpi-bin
has_package hwloc || need libhwloc-dev
[ -d external/starpu/lib ] || has_package starpumpi-1.4 || has_package starpumpi-1.3 ||
    need libstarpu-dev
install_optional "the tile layer"

missing=""
has_package scalapack-openmpi || has_package scalapack || need libscalapack-openmpi-dev
install_optional "the tests of the ScaLAPACK layer"
