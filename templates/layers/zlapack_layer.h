/* What the exported routines of both layers share.
 * @precisions normal z -> s d c */
#pragma once

#include "drivers/zlapack_drivers.h"
#include "layers/core.h"

#define DRIVERS ((const mb_zlapack_table *)mb_core_table("mb_zlapack_drivers"))

/* An argument that only c and z have, or only s and d, with its comma. */
#if MAGMA_Z_IS_COMPLEX
#define IF_COMPLEX(...) __VA_ARGS__,
#define IF_REAL(...)
#else
#define IF_COMPLEX(...)
#define IF_REAL(...) __VA_ARGS__,
#endif

/* The drivers use no workspace, and return their info too. */
#define MB_NO_WORK NULL, 1
#define MB_NO_INFO (&(magma_int_t){0})

/* For MB_SERVE_WITH_WORK: whether `work` has this many elements, in s and d or in c and z. */
#define HAS_WORK(if_real, if_complex)                                                              \
    mb_has_room(lwork, ((double[]){if_real, if_complex})[MAGMA_Z_IS_COMPLEX], MAGMA_Z_REAL(*work))

/* The arguments of heevx up to iu. Only those of the range are read. */
static inline mb_zheevx_problem mb_zheevx_of(const char *jobz, const char *range, const char *uplo,
                                             const magma_zreal_t *vl, const magma_zreal_t *vu,
                                             const int *il, const int *iu)
{
    mb_zheevx_problem p = {
        .jobz = mb_vec(*jobz), .range = mb_range(*range), .uplo = mb_uplo(*uplo)};
    if (p.range == MagmaRangeV) {
        p.vl = *vl;
        p.vu = *vu;
    } else if (p.range == MagmaRangeI) {
        p.il = *il;
        p.iu = *iu;
    }
    return p;
}
