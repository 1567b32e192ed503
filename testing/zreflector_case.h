/* What the testers of reflectors and their factorizations share.
 * @precisions normal z -> s d c */
#pragma once

#include "reference/reflectors.h"
#include "zlapack_case.h"

#define LAPACK_STORAGE                                                                             \
    (c->direct == MagmaForward ? 'F' : 'B'), (c->storev == MagmaColumnwise ? 'C' : 'R')

/* Appends "V", with k reflectors stored as the case says. */
static inline void add_block(test_case *c, int64_t order, int64_t k, bool is_explicit)
{
    const bool rowwise = c->storev == MagmaRowwise;
    add_reflectors(c, "V", element, rowwise ? k : order, rowwise ? order : k,
                   (reflector_layout){c->direct, c->storev, k, .is_explicit = is_explicit}, READ);
}

static inline magma_uplo_t block_triangle(const test_case *c)
{
    return c->direct == MagmaForward ? MagmaUpper : MagmaLower;
}
