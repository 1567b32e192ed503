/* @precisions normal z -> s d c */
#include "triangular/zfactors.h"

#include "blas/zblas3.h"
#include "triangular/ztrtri.h"
#include "tuning.h"

static int64_t columns_at_once(const mb_call *call, mb_zmatrix B)
{
    const int64_t bytes = (int64_t)mb_tuned(MB_SOLVE_KB, mb_call_arch(call)) << 10,
                  most = mb_max(1, bytes / (B.m * (int64_t)sizeof *B.data));
    return mb_ceildiv(B.n, mb_ceildiv(B.n, most));
}

/* `uplo` is the shape of the triangle after its op(). */
static void solve_with(mb_call *call, magma_uplo_t uplo, mb_zfactors_triangle triangle,
                       mb_zmatrix A, mb_zmatrix B)
{
    const bool is_lower = (uplo == MagmaLower) != mb_transposes(triangle.trans);
    mb_ztrsm(call, MagmaLeft, is_lower ? MagmaLower : MagmaUpper, triangle.trans, triangle.diag,
             MAGMA_Z_ONE, A, B);
}

void mb_zfactors_start_inverse(mb_call *call, mb_zmatrix A, mb_zmatrix B, magma_int_t *info)
{
    if (!info)
        return;
    mb_ztrtri_first_zero(call, A, info);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ONE, B);
}

static void solve(mb_call *call, mb_zfactors F, mb_zmatrix B, magma_int_t *info)
{
    if (MB_TRY(call, mb_zfactors_small_cuda, mb_zfactors_small_host, &F, B, info))
        return;
    MB_WITH(call, packs_doubles, MAGMA_Z_IS_COMPLEX);
    const int64_t members = B.stack.count, width = columns_at_once(call, B);
    const mb_zmatrix kept = mb_zmatrix_scratch_stack(call, B.m, width, members);
    mb_zfactors_work work = {.F = F};
    work.sources = F.has_pivots ? mb_scratch(call, B.m * members, sizeof(int)) : NULL;
    work.is_raised = mb_scratch(call, width * members, sizeof(bool));
    work.weights = mb_scratch(call, members, sizeof(magma_zreal_t));
    mb_zfactors_start_inverse(call, F.A, B, info);
    if (F.has_pivots)
        mb_permutation(call, B.m, mb_zfactors_swaps_last(&F), F.pivots, work.sources);
    for (int64_t j = 0; j < B.n && !call->status; j += width) {
        work.B = mb_zmatrix_columns(B, j, mb_min(width, B.n - j));
        work.kept = mb_zmatrix_columns(kept, 0, work.B.n);
        MB_RUN(call, mb_zfactors_begin_cuda, mb_zfactors_begin_host, &work);
        solve_with(call, MagmaLower, F.lower, F.A, work.B);
        solve_with(call, MagmaUpper, F.upper, F.A, work.B);
        MB_RUN(call, mb_zfactors_end_cuda, mb_zfactors_end_host, &work);
    }
}

typedef struct {
    mb_zfactors F;
    mb_zmatrix B;
    magma_int_t *info;
} systems;

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const systems *s = arguments;
    solve(call, mb_zfactors_chunk(s->F, chunk), mb_zmatrix_chunk(s->B, chunk),
          s->info ? s->info + chunk.first : NULL);
}

void mb_zfactors_solve(mb_call *call, mb_zfactors F, mb_zmatrix B, magma_int_t *info)
{
    const mb_member_cost cost = {.elements = B.m * B.m, .in_one_launch = B.m <= MB_FACTORS_SMALL};
    if (B.m > 0 && B.n > 0)
        mb_in_chunks(call, B.stack.count, cost, solve_chunk, &(systems){F, B, info});
    else if (info)
        mb_clear_infos(call, info, B.stack.count);
}
