/* @precisions only z -> s d */
#include "magmablas/dstedc.h"

#include "check.h"
#include "eigen/dstedc.h"
#include "magma/report.h"

static void solve(mb_call *call, const mb_dstedc_args *a)
{
    const int64_t n = a->d.n, members = a->d.stack.count;
    const mb_dtree t = mb_dtree_plan(n, a->Z.n);
    const bool with_vectors = a->Z.n > 0;
    double *work = mb_scratch(call, members * MB_STEDC_WORK(n), sizeof *work);
    if (MB_TRY_HOST(call, mb_dstedc_by_lapack, a, work))
        return;
    const mb_dmatrix larger = mb_dmatrix_scratch_stack(call, n, t.larger, members),
                     W = mb_dmatrix_scratch_stack(call, n, t.shared, members);
    const mb_dmatrix smaller = mb_dmatrix_columns(W, t.larger, t.larger / 2);
    mb_dmatrix Q = t.levels > 0 && t.levels % 2 == 0 ? smaller : larger;

    MB_RUN(call, mb_dstedc_start_cuda, mb_dstedc_start_host, a, work, t.base, Q);
    if (t.levels == 0)
        MB_RUN(call, mb_dstedc_report_cuda, mb_dstedc_report_host, a, work, Q);
    for (int left = t.levels, piece = t.base; left > 0; left--, piece *= 2) {
        const mb_dmatrix product = left == 1 ? a->Z : left % 2 ? smaller : larger;
        const mb_dmatrix merged =
            mb_dmatrix_columns(W, 0, left == 1 || !with_vectors ? a->Z.n : 2 * piece);
        MB_RUN(call, mb_dstedc_values_cuda, mb_dstedc_values_host, a, work, piece);
        if (left == 1)
            MB_RUN(call, mb_dstedc_report_cuda, mb_dstedc_report_host, a, work, (mb_dmatrix){0});
        if (left > 1 || with_vectors)
            MB_RUN(call, mb_dstedc_vectors_cuda, mb_dstedc_vectors_host, a, work, piece, merged);
        mb_dtree_multiply(call, Q, merged, product, piece);
        Q = product;
    }
}

static void solve_chunk(mb_call *call, const void *arguments, mb_chunk chunk)
{
    mb_dstedc_args a = *(const mb_dstedc_args *)arguments;
    a.d = mb_dvector_chunk(a.d, chunk);
    a.e = mb_dvector_chunk(a.e, chunk);
    a.w = mb_dvector_chunk(a.w, chunk);
    a.Z = mb_dmatrix_chunk(a.Z, chunk);
    a.exponents = a.exponents ? a.exponents + chunk.first * a.d.n : NULL;
    a.info += chunk.first;
    a.found = a.found ? a.found + chunk.first : NULL;
    solve(call, &a);
}

void mb_dstedc(mb_call *call, const mb_dstedc_args *a)
{
    const int64_t n = a->d.n;
    mb_note(call, n <= INT32_MAX / 4 ? MAGMA_SUCCESS : MAGMA_ERR_NOT_SUPPORTED);
    if (!call->status)
        mb_in_chunks(call, a->d.stack.count, (mb_member_cost){.elements = n * n}, solve_chunk, a);
}

magma_int_t magmablas_dstedc(magma_int_t n, magma_zreal_t *dd, magma_zreal_t *de, magma_zreal_t *dZ,
                             magma_int_t lddz, magma_int_t *dinfo, magma_queue_t queue)
{
    mb_call call = mb_call_begin(
        queue, MB_CHECK(n >= 0, MB_ARRAY(queue, dd, n < 1), MB_ARRAY(queue, de, n < 2),
                        MB_ARRAY(queue, dZ, !dZ), !dZ || mb_ld_holds(lddz, n),
                        MB_ARRAY(queue, dinfo, false), queue));
    const mb_dvector d = mb_dvector_of(dd, n, 1);
    mb_dstedc(&call, &(mb_dstedc_args){.d = d,
                                       .e = mb_dvector_of(de, (int64_t)n - 1, 1),
                                       .range = {.count = n},
                                       .w = d,
                                       .Z = mb_dmatrix_of(dZ, n, dZ ? n : 0, lddz),
                                       .info = dinfo});
    return mb_report(__func__, mb_call_end(&call));
}
