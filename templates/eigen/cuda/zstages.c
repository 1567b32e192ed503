/* When the two stages are used, what they keep, and their order.
 * @precisions normal z -> s d c */
#include "eigen/zstages.h"

#include <math.h>

#include "blas/zblas3.h"
#include "cuda/context.h"
#include "eigen/zheevd.h"
#include "qr/zqr.h"
#include "spectral/zvectors.h"
#include "tuning.h"

enum { IS_DOUBLE = DBL_MANT_DIG > 32 };

/* The least order for all vectors. One stage is fastest while A is in shared memory. */
static int64_t least_order(const mb_call *call)
{
    const mb_device *device = mb_cuda_device(call->queue->device);
    const mb_knob knobs[2][2] = {{MB_STAGES_S_N, MB_STAGES_C_N}, {MB_STAGES_D_N, MB_STAGES_Z_N}};
    const int tuned = mb_tuned(knobs[IS_DOUBLE][MAGMA_Z_IS_COMPLEX], device->arch);
    return tuned > 0 ? tuned
                     : (int64_t)sqrt((double)device->multiprocessors * device->shared_bytes /
                                     sizeof(magmaDoubleComplex));
}

/* Each vector costs a product with Q2, so the least order rises with their share. With slow FP64, d
 * and z are bound by their arithmetic, of which one stage has less. */
bool mb_zstages_are_wanted(const mb_call *call, int64_t n, int64_t count)
{
    const int arch = mb_call_arch(call), forced = mb_tuned(MB_STAGES, arch);
    if (n < 2 || n > 1 << 20 || forced == 1 || !mb_zsymm_thin_fits(call))
        return false;
    const int64_t with_all = least_order(call),
                  with_none = with_all * mb_tuned(MB_STAGES_VALUES_PERCENT, arch) / 100;
    return forced == 2 || (n >= with_none + (with_all - with_none) * count / n &&
                           (!IS_DOUBLE || mb_has_fast_fp64(call)));
}

mb_zstages mb_zstages_begin(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, bool with_vectors)
{
    mb_zstages s = {
        .uplo = uplo, .A = A, .tau = mb_zvector_scratch(call, A.n), .has_vectors = with_vectors};
    s.band = mb_zmatrix_scratch(call, 2 * MB_BAND, A.n);
    return s;
}

void mb_zstages_apply_q1(mb_call *call, const mb_zstages *s, mb_zmatrix Z)
{
    MB_WITH(call, is_normwise, true);
    const int64_t k = s->A.n - MB_BAND;
    if (k > 0)
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans,
                  (mb_zreflectors){.direct = MagmaForward,
                                   .A = mb_zmatrix_block(s->A, MB_BAND, 0, k, k),
                                   .tau = s->tau,
                                   .precise = true},
                  mb_zmatrix_from(Z, MB_BAND, 0));
}

static void solve_band(mb_call *call, mb_zstages s, mb_dconquer_args *T, mb_zmatrix Z,
                       const magma_zreal_t *negligible)
{
    MB_SCOPE(call);
    if (s.has_vectors)
        s.chased = mb_scratch(call, mb_zchase_elements(Z.m), sizeof *s.chased);
    mb_zstages_chase(call, &s, T->d, T->e, negligible);
    mb_zvectors_find(call, *T, Z, (mb_zmatrix){0});
    if (s.has_vectors)
        mb_zchase_apply(call, s.chased, Z);
}

bool mb_zheevd_two_stages_cuda(mb_call *call, const mb_zheevd_args *a, mb_dconquer_args *T,
                               int64_t count, const magma_zreal_t *negligible)
{
    if (!mb_is_single(a->A.stack) || !mb_is_single(T->d.stack) ||
        !mb_zstages_are_wanted(call, a->A.n, count))
        return false;
    const mb_zstages stages = mb_zstages_begin(call, a->uplo, a->A, count > 0);
    mb_zstages_to_band(call, &stages, negligible);
    const mb_zmatrix Z = mb_zmatrix_scratch(call, a->A.n, count);
    solve_band(call, stages, T, Z, negligible);
    if (count > 0) {
        mb_zstages_apply_q1(call, &stages, Z);
        mb_zlacpy(call, MagmaFull, Z, a->A);
    }
    return true;
}
