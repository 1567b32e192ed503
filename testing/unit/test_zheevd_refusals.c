/* Whichever allocation of an eigen routine is refused, its arguments stay as they were.
 * @precisions normal z -> s d c */
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>

#include "unit/zeigen_blocks.h"

/* How many more allocations are granted. */
static atomic_long granted = LONG_MAX;

/* The host's scratch memory comes from here, also in the threads that share a stack. */
static bool limits_heap;
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int posix_memalign(void **memory, size_t alignment, size_t bytes)
{
    if (limits_heap && granted-- <= 0)
        return ENOMEM;
    *memory = aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
    return *memory ? 0 : ENOMEM;
}

static void *lend(void *queue, size_t bytes)
{
    (void)queue;
    void *memory = NULL;
    return granted-- > 0 && magma_malloc(&memory, bytes) == MAGMA_SUCCESS ? memory : NULL;
}

static void take_back(void *queue, void *memory)
{
    magma_queue_sync(queue);
    magma_free(memory);
}

enum { HEEVD, HEGVD, HEGST, HETRD, UNMTR, STEDC, ROUTINES };

typedef struct {
    int routine, n, members;
    magma_vec_t jobz;
    magma_uplo_t uplo;
    int itype;
} request;

/* A, B and w follow each other. */
static magma_int_t call(request r, magmaDoubleComplex *A, magma_int_t *info, magma_queue_t queue)
{
    const int n = r.n, size = n * n;
    magmaDoubleComplex *B = A + r.members * size, *tau = B + r.members * size;
    magma_zreal_t *w = (magma_zreal_t *)(tau + n);
    switch (r.routine) {
    case HEEVD:
        return magmablas_zheevd_batched_strided(r.jobz, r.uplo, n, A, n, size, w, n, info,
                                                r.members, queue);
    case HEGVD:
        return magmablas_zhegvd_batched_strided(r.itype, r.jobz, r.uplo, n, A, n, size, B, n, size,
                                                w, n, info, r.members, queue);
    case HEGST:
        return magmablas_zhegst(r.itype, r.uplo, n, A, n, B, n, queue);
    case HETRD:
        return magmablas_zhetrd(r.uplo, n, A, n, w, w + n, tau, queue);
    case UNMTR:
        return magmablas_zunmtr(MagmaLeft, r.uplo, MagmaNoTrans, n, n, A, n, tau, B, n, queue);
    default:
        return magmablas_dstedc(n, w, w + n, r.jobz == MagmaVec ? (magma_zreal_t *)A : NULL, n,
                                info, queue);
    }
}

static void test(const char *name, request r, magma_queue_t queue)
{
    const int n = r.n, columns = 2 * r.members * n + r.members + 2, count = n * columns;
    magmaDoubleComplex *before = random_matrix(n, columns), *after = random_matrix(n, columns);
    for (int j = r.members * n; j < 2 * r.members * n; j++)
        before[j % n + j * n] = V(2 * n, 0);
    magmaDoubleComplex *arrays = upload(queue, count, before);
    magma_int_t *info = integers(r.members, queue), status = 1;
    bool is_kept = true;
    for (int allowed = 0; status && is_kept; allowed++) {
        REQUIRE(allowed < 1000);
        granted = allowed;
        limits_heap = !on_gpu(queue);
        report_catch_xerbla();
        status = call(r, arrays, info, queue);
        limits_heap = false;
        REQUIRE(report_xerbla() == status);
        magma_zgetvector(count, arrays, 1, after, 1, queue);
        is_kept =
            !status || (integer_at(info, queue) == -1 &&
                        !memcmp((char *)before, (char *)after, (size_t)count * sizeof *after));
    }
    report(is_kept, "%s, routine %d, %s, %s, itype %d", name, r.routine, lapack_uplo_const(r.uplo),
           lapack_vec_const(r.jobz), r.itype);
    free(before);
    free(after);
    magma_free(arrays);
    magma_free(info);
}

static void test_path(const path *way, magma_queue_t queue)
{
    for (int routine = 0; routine < (way->members > 1 || way->stages != 1 ? HEGST : ROUTINES);
         routine++)
        for (int i = 0; i < 4; i += is_emulated() ? 3 : 1)
            test(way->name,
                 (request){routine, way->n, way->members, i / 2 ? MagmaVec : MagmaNoVec,
                           i % 2 ? MagmaLower : MagmaUpper, 1 + (i + way->n) % 2},
                 queue);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const mb_lender lender = {lend, take_back, queue};
    if (on_gpu(queue)) {
        queue->lender = &lender;
        queue->scratch_peak = SIZE_MAX; /* so that it keeps no buffer of its own */
    }
    for (const path *way = paths; way < paths + PATHS; way++)
        if (take_path(way, queue))
            test_path(way, queue);
    const path threads = {"a stack for several threads", 12, 40, 1, .is_for_host = true};
    if (!on_gpu(queue) && take_path(&threads, queue))
        test_path(&threads, queue);
    /* A last half of one row, which takes symm's own kernel. */
    mb_knob_set(MB_HEGST_BLOCK, 12);
    mb_knob_set(MB_SYMM_THIN_ROWS, 1);
    test("a thin half", (request){HEGST, 13, 1, MagmaNoVec, MagmaUpper, 1}, queue);
    return report_finish(queue);
}
