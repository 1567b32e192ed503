#!/bin/sh
# Builds StarPU 1.4.7 with MPI, and with CUDA if CUDADIR is set, into the folder $1. Distributions
# build it without CUDA, and Debian 12 for four CPU workers at most.
set -eu

prefix=$(realpath -m "$1")
sha256=3e310ee8742307fec981ca0d83f14a974507f47f5ba589041c9aaf6d0b93b250
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "make starpu: $*" >&2 && exit 1; }

# From the source package of Debian 13, on the mirror that apt uses, leaving apt's state alone.
# The checksum vouches for the file, so the suite's key need not be installed.
download() {
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') ||
        fail "apt has no Debian mirror; name a StarPU 1.4 tarball with STARPU_TARBALL="
    mkdir -p "$work/lists/partial" "$work/cache" "$work/parts"
    echo "deb-src [trusted=yes] $mirror trixie main" >"$work/sources.list"
    set -- -qq -oDir::Etc::SourceList="$work/sources.list" -oDir::Etc::SourceParts="$work/parts" \
        -oDir::State::Lists="$work/lists" -oDir::Cache="$work/cache" -oAPT::Sandbox::User="$(id -un)"
    (cd "$work" && apt-get "$@" update && apt-get "$@" source --tar-only starpu) ||
        fail "the download failed; name a StarPU 1.4 tarball with STARPU_TARBALL="
    tarball=$work/starpu_1.4.7+dfsg.orig.tar.gz
    echo "$sha256  $tarball" | sha256sum --check --quiet || fail "this is not the expected tarball"
}

tarball=${STARPU_TARBALL:-}
[ -z "$tarball" ] || [ -f "$tarball" ] || fail "STARPU_TARBALL: there is no file '$tarball'"
pkg-config --exists hwloc mpi-c || fail "hwloc or MPI is missing; run 'make deps'"
[ -n "$tarball" ] || download
mkdir "$work/source"
tar -xf "$tarball" -C "$work/source" --strip-components=1
cd "$work/source"
grep -qs "^PACKAGE_VERSION='1\.4\." configure || fail "'$tarball' is not a release of StarPU 1.4"

# CUDA 13 has no computeMode.
sed -i 's/props\[devid\]\.computeMode == cudaComputeModeExclusive/0/' src/drivers/cuda/driver_cuda.c
# The first start on a machine measures the bus, and must not wipe out the program's GPU memory.
sed -i '/^[[:space:]]*cudaDeviceReset();$/d' src/core/perfmodel/perfmodel_bus.c

if [ -n "${CUDADIR:-}" ]; then
    set -- --enable-cuda --with-cuda-dir="$CUDADIR" --enable-maxcudadev=8
else
    echo "make starpu: there is no CUDA toolkit, so this build is for CPU workers only"
    set -- --disable-cuda
fi
echo "make starpu: building into $prefix"
# StarPU's makefiles must not see the settings of ours.
unset MAKEFLAGS MFLAGS CFLAGS NVCC NVCCFLAGS LDFLAGS
# Without --enable-maxcpus, this machine's core count would be the limit.
{
    ./configure --prefix="$prefix" --libdir="$prefix/lib" "$@" \
        --enable-maxcpus=$(($(nproc --all) > 64 ? $(nproc --all) : 64)) --enable-maxnumanodes=4 \
        --disable-static --disable-opencl --disable-fortran --disable-openmp --disable-socl \
        --disable-starpufft --disable-starpupy --disable-fxt --disable-papi --disable-glpk \
        --disable-valgrind --disable-gdb --enable-blas-lib=none --disable-build-doc \
        --disable-build-examples --disable-build-tests CPPFLAGS=-DDISABLE_CUSPARSE_DEPRECATED \
        ac_cv_lib_cusparse_cusparseCreate=no ac_cv_lib_cusolver_cusolverDnCreate=no &&
        make -j"$(nproc)" && make install
} >"$work/log" 2>&1 || {
    tail -n 30 "$work/log" >&2
    fail "the build failed"
}
echo "make starpu: done; the next make uses it"
