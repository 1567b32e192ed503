/* The Hessenberg and Schur forms of a larger matrix, by LAPACK.
 * @precisions normal z -> s d c */
#include "host/lapack.h"
#include "schur/zschur.h"

/* Enough for LAPACK's blocks: 64 columns and a triangle. */
static lapack_int work_size(const mb_zschur *s)
{
    return (lapack_int)(64 * (s->H.n + 65));
}

/* LAPACK's range is never empty. */
typedef struct {
    lapack_int n, first, last;
} range;

static range range_of(const mb_zschur *s)
{
    const mb_zgebal_summary *found = s->summary;
    const bool is_empty = found->lo == found->hi;
    return (range){(lapack_int)s->H.n, is_empty ? 1 : found->lo + 1, is_empty ? 1 : found->hi};
}

void mb_zgehrd_host(mb_call *call, const mb_zschur *s, mb_zvector tau)
{
    MB_SCOPE(call);
    const lapack_int lwork = work_size(s), ldh = (lapack_int)s->H.ld;
    magmaDoubleComplex *work = mb_scratch(call, lwork, sizeof *work);
    if (mb_is_idle(call))
        return;
    const range r = range_of(s);
    lapack_int info = 0;
    LAPACK_zgehrd(&r.n, &r.first, &r.last, (void *)s->H.data, &ldh, (void *)tau.data, work, &lwork,
                  &info);
}

void mb_zhseqr_host(mb_call *call, const mb_zschur *s)
{
    MB_SCOPE(call);
    const lapack_int lwork = work_size(s), ldh = (lapack_int)s->H.ld;
    magmaDoubleComplex *work = mb_scratch(call, lwork, sizeof *work);
    if (mb_is_idle(call))
        return;
    const range r = range_of(s);
    const bool has_vectors = s->Z.m > 0;
    lapack_int info = 0;
    LAPACK_zhseqr(has_vectors || s->args.wants_form ? "S" : "E", has_vectors ? "V" : "N", &r.n,
                  &r.first, &r.last, (void *)s->H.data, &ldh, (void *)s->args.w[0].data,
#if !MAGMA_Z_IS_COMPLEX
                  s->args.w[1].data,
#endif
                  has_vectors ? (void *)s->Z.data : work, &ldh, work, &lwork, &info);
    /* Its iteration can stall where ours goes on with random shifts and a looser test. */
    if (info)
        mb_zgeev_whole_form_host(s);
}
