/* When the two stages are used, and what they keep.
 * @precisions normal z -> s d c */
#include "eigen/zstages.h"

#include "blas/zblas3.h"
#include "cuda/context.h"
#include "qr/zqr.h"
#include "tuning.h"

bool mb_zstages_fit(const mb_call *call)
{
    return mb_zchase_apply_fits(call) && mb_zsymm_thin_fits(call);
}

/* Each vector costs a product with Q2, so the least order rises with their share. */
bool mb_zstages_are_wanted(const mb_call *call, int64_t n, int64_t count)
{
    const int arch = mb_call_arch(call), forced = mb_tuned(MB_STAGES, arch);
    const mb_knob knobs[2][2] = {{MB_STAGES_S_N, MB_STAGES_C_N}, {MB_STAGES_D_N, MB_STAGES_Z_N}};
    if (n < 2 || n > 1 << 20 || forced == 1 || !mb_zstages_fit(call))
        return false;
    const int64_t with_all = mb_tuned(
                      knobs[sizeof(magma_zreal_t) == sizeof(double)][MAGMA_Z_IS_COMPLEX], arch),
                  with_none = with_all * mb_tuned(MB_STAGES_VALUES_PERCENT, arch) / 100;
    return forced == 2 || n >= with_none + (with_all - with_none) * count / n;
}

mb_zstages mb_zstages_begin(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, bool with_vectors)
{
    mb_zstages s = {.uplo = uplo, .A = A, .tau = mb_zvector_scratch(call, A.n)};
    s.band = mb_zmatrix_scratch(call, 2 * MB_BAND, A.n);
    if (with_vectors)
        s.chased = mb_scratch(call, mb_zchase_doubles(A.n), sizeof *s.chased);
    return s;
}

int64_t mb_zstages_kept_bytes(int64_t n, int64_t count)
{
    return (2 * MB_BAND + 1) * n * (int64_t)sizeof(magmaDoubleComplex) +
           (count ? mb_zchase_doubles(n) * (int64_t)sizeof(double) : 0) + 1024;
}

int64_t mb_zstages_step_bytes(const mb_call *call, int64_t n, int64_t count)
{
    return mb_max(mb_max(mb_zstages_to_band_bytes(call, n), mb_zstages_chase_bytes(n)),
                  count ? mb_zchase_apply_bytes(n, count) : 0);
}

void mb_zstages_apply_q1(mb_call *call, const mb_zstages *s, mb_zmatrix Z)
{
    const int64_t k = s->A.n - MB_BAND;
    if (k > 0)
        mb_zunmqr(call, MagmaLeft, MagmaNoTrans,
                  (mb_zreflectors){.direct = MagmaForward,
                                   .A = mb_zmatrix_block(s->A, MB_BAND, 0, k, k),
                                   .tau = s->tau,
                                   .precise = true},
                  mb_zmatrix_from(Z, MB_BAND, 0));
}
