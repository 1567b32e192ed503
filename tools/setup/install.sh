#!/bin/sh
# The work of make install and make uninstall, in $DESTDIR$prefix. mk/install.mk sets the lists of
# files and the templates' values. The argument is check, install or uninstall.
set -euf
umask 022

fail() { printf '%s\n' "$*" >&2 && exit 1; }

# Every installed file, then every folder made for one, deepest first and ending in a slash.
manifest=lib/magmablas/installed.txt
# MAGMA's own names. Ours are links to our files, which tells them from MAGMA's even if that was
# installed later.
module_link=include/magma.mod
magma_links="lib/libmagma.so lib/libmagma.a lib/pkgconfig/magma.pc"
magma_links="$magma_links lib/libmagma_sparse.so lib/libmagma_sparse.a"

is_foreign() {
    [ -e "$1" ] || [ -L "$1" ] || return 1
    case $(readlink "$1") in
    libmagmablas.* | magmablas/* | ../magmablas/*) return 1 ;;
    esac
}

find_destination() {
    case ${DESTDIR:+staged}:${prefix?} in
    :) fail "prefix is empty; name a folder, as in prefix=/usr/local" ;;
    *:~*) fail "prefix: write out the home folder in '$prefix'" ;;
    staged: | staged:/*) ;;
    staged:*) fail "with DESTDIR, prefix must start with /, but is '$prefix'" ;;
    esac
    prefix=$(realpath -ms -- "${prefix:-/}")
    destination=$(realpath -ms -- "${DESTDIR:-}$prefix")
    prefix=${prefix%/}
}

# Whether the folder, or else the nearest one above it that exists, takes new files.
check_writable() {
    folder=$1
    while [ ! -e "$folder" ]; do folder=$(dirname "$folder"); done
    [ -d "$folder" ] || fail "'$folder' is not a folder"
    [ -w "$folder" ] || fail "'$folder' is not writable; use sudo, or another prefix"
}

check() {
    case $prefix in
    *[,:\;\$\"\\]*)
        fail "prefix must have none of , : ; \$ \" \\ (linkers, pkg-config or CMake misread them), but is '$prefix'"
        ;;
    esac
    for below in include lib lib/pkgconfig lib/cmake; do
        check_writable "$destination/$below"
    done
    case ${AS_MAGMA:-0} in
    0) links=$module_link ;;
    1) links="$module_link $magma_links" ;;
    *) fail "AS_MAGMA must be 1 or 0, but is '$AS_MAGMA'" ;;
    esac
    for link in $links; do
        ! is_foreign "$destination/$link" ||
            fail "'$destination/$link' belongs to something else; choose another prefix"
    done
    # MAGMA, KBLAS and MORSE have headers with the names of ours.
    [ ! -e "$destination/include/magmablas_config.h" ] || return 0
    headers=$(find include -type f)
    for header in $headers; do
        [ ! -e "$destination/$header" ] ||
            fail "'$destination/$header' belongs to something else; choose another prefix"
    done
}

# Prints a template, with each @NAME@ replaced by that environment variable.
fill() {
    awk '{
        for (line = ""; match($0, /@[A-Z_]+@/); $0 = substr($0, RSTART + RLENGTH))
            line = line substr($0, 1, RSTART - 1) ENVIRON[substr($0, RSTART + 1, RLENGTH - 2)]
        print line $0
    }' "mk/package/$1.in"
}

add_magma_names() {
    INTERFACE_VERSION=$(awk '/^#define MAGMA_VERSION_/ { print $3 }' include/magma_types.h | paste -sd.)
    PREFIX=$prefix
    PC_RPATH=${PC_RPATH:+-Wl,-rpath,$PC_PREFIX/lib}
    export INTERFACE_VERSION PREFIX
    fill magma.pc >"$stage/lib/magmablas/magma.pc"
    ln -s ../magmablas/magma.pc "$stage/lib/pkgconfig/magma.pc"
    ln -s libmagmablas.so "$stage/lib/libmagma.so"
    fill libmagma.a >"$stage/lib/magmablas/libmagma.a"
    ln -s magmablas/libmagma.a "$stage/lib/libmagma.a"
    # Programs link this library and call nothing in it. ldconfig knows a script by these words.
    echo '/* GNU ld script: an empty library. */' >"$stage/lib/magmablas/libmagma_sparse.so"
    echo '!<arch>' >"$stage/lib/magmablas/libmagma_sparse.a"
    for file in libmagma_sparse.so libmagma_sparse.a; do
        ln -s "magmablas/$file" "$stage/lib/$file"
    done
}

# Puts everything below $stage, as it will be installed.
# shellcheck disable=SC2016 # pkg-config expands ${libdir}
assemble() {
    mkdir -p "$stage/lib/pkgconfig" "$stage/lib/cmake/magmablas" "$stage/lib/magmablas"
    for header in ${HEADERS?}; do
        install -D -m 644 "$header" "$stage/include/${header##*include/}"
    done
    # gfortran does not look in /usr/include, and pkg-config drops that -I: hence a folder apart.
    for file in ${FORTRAN_FILES?}; do
        install -D -m 644 -t "$stage/include/magmablas/fortran" "$file"
    done
    [ ! -e "$stage/include/magmablas/fortran/magma.mod" ] ||
        ln -s magmablas/fortran/magma.mod "$stage/$module_link"
    for library in ${LIBRARIES?}; do cp -P "$library" "$stage/lib"; done
    for library in ${BUNDLED_LIBRARIES?}; do cp -P "$library" "$stage/lib/magmablas"; done

    PC_PREFIX=$(printf '%s\n' "$prefix" | sed "s/[ #']/\\\\&/g")
    PC_RPATH=$([ "$prefix" = /usr ] || echo '-Wl,-rpath,${libdir}')
    PC_BUNDLED=${BUNDLED_LIBRARIES:+'-L${libdir}/magmablas -Wl,-rpath,${libdir}/magmablas'}
    export PC_PREFIX PC_RPATH PC_BUNDLED
    for package in ${PACKAGES?}; do
        fill "$package.pc" >"$stage/lib/pkgconfig/$package.pc"
    done
    for file in magmablasConfig.cmake magmablasConfigVersion.cmake; do
        fill $file >"$stage/lib/cmake/magmablas/$file"
    done
    [ "${AS_MAGMA:-}" != 1 ] || add_magma_names
    touch "$stage/$manifest"
    chmod -R u=rwX,go=rX "$stage"
}

remove_installed() (
    cd "$destination"
    entries=$(cat $manifest)
    for entry in $entries; do
        case " $module_link $magma_links " in
        *" $entry "*) ! is_foreign "$entry" || continue ;;
        esac
        case $entry in
        */) [ ! -d "./$entry" ] || rmdir --ignore-fail-on-non-empty "./${entry%/}" ;;
        *) rm -f "./$entry" ;;
        esac
    done
)

copy_staged() (
    cd "$stage"
    files=$(find include lib ! -type d | sort)
    folders=$(find include lib -type d | sort -r)
    echo "$files" >$manifest
    for folder in $folders; do
        [ -d "$destination/$folder" ] || echo "$folder/" >>$manifest
    done
    # The manifest goes first, so that make uninstall also removes half an installation.
    install -D -m 644 $manifest "$destination/$manifest"
    for folder in $folders; do mkdir -p "$destination/$folder"; done
    # Programs that are running keep the old libraries.
    for file in $files; do cp -P --remove-destination "$file" "$destination/$file"; done
)

find_destination
case $1 in
check) check ;;
install)
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
    assemble
    [ ! -e "$destination/$manifest" ] || remove_installed
    copy_staged
    printf 'Installed %s in %s\n' "$PACKAGES" "$destination"
    ;;
uninstall)
    [ -e "$destination/$manifest" ] ||
        fail "there is no '$destination/$manifest'; give the prefix and DESTDIR that make install had"
    check_writable "$destination/lib"
    remove_installed
    printf 'Removed magmablas from %s\n' "$destination"
    ;;
esac
