/* Every routine's internal entry takes any view: a stack of strides or of pointers, of any number
 * of members, gives what its members give alone. And each can be a step of another's plan.
 * @precisions normal z -> s d c */
#include <float.h>
#include <math.h>
#include <string.h>

#include "blas/zblas3.h"
#include "blas/zsyr2k.h"
#include "cholesky/zcholesky.h"
#include "driver/harness.h"
#include "eigen/zhegvd.h"
#include "lu/zlu.h"
#include "matvec/zmatvec.h"
#include "qr/zqr.h"
#include "svd/zsvd.h"
#include "triangular/ztrtri.h"
#include "tuning.h"
#include "unit/zvalues.h"

enum { MOST_MEMBERS = 7 };

typedef enum {
    GETRF,
    GETRI,
    POTRI,
    TRTRI,
    TRSM,
    COPIES,
    UPDATES,
    VECTORS,
    REFLECTORS,
    UNGQR,
    UNMQR,
    HETRD,
    HEGST,
    HEGVD,
    GESVD,
    POLAR,
    GELS,
    GELSD,
    ROUTINES
} routine;
static const char *const names[] = {"getrf and getrs",
                                    "getri",
                                    "potri",
                                    "trtri",
                                    "trsm",
                                    "trmm and copies",
                                    "symm, syrk and syr2k",
                                    "symv and gemv",
                                    "the larf routines",
                                    "ungqr",
                                    "unmqr",
                                    "hetrd",
                                    "hegst",
                                    "hegvd",
                                    "gesvd",
                                    "polar",
                                    "gels",
                                    "gelsd"};

/* A member's memory holds A and B, and then a column each for tau, d and e. */
typedef struct {
    routine which;
    mb_zmatrix A, B;
    mb_zvector tau;
    mb_dvector d, e;
    magma_int_t *info;
} problem;

/* Several entries in a row, as in a routine that is built from them. */
static void run_steps(mb_call *call, const void *arguments, mb_chunk chunk)
{
    const problem *p = arguments;
    const mb_zmatrix A = mb_zmatrix_chunk(p->A, chunk), B = mb_zmatrix_chunk(p->B, chunk);
    const mb_zvector tau = mb_zvector_chunk(p->tau, chunk);
    magma_int_t *info = p->info + chunk.first;
    const mb_integers pivots = mb_integers_of(mb_scratch(call, chunk.count * A.n, sizeof *info),
                                              mb_strided(A.n, chunk.count));
    if (p->which == GETRF || p->which == GETRI)
        mb_zgetrf(call, A, pivots, info);
    else
        mb_zgeqrf(call, A, tau, NULL);
    if (p->which == GETRF)
        mb_zgetrs(call, MagmaNoTrans, A, pivots, B);
    else if (p->which == GETRI)
        mb_zgetri(call, A, pivots, info);
    else if (p->which == UNGQR)
        mb_zungqr(call, A, tau);
    else
        mb_zunmqr(call, MagmaRight, MagmaNoTrans,
                  (mb_zreflectors){.direct = MagmaForward, .A = A, .tau = tau}, B);
}

static void multiply_and_copy(mb_call *call, mb_zmatrix A, mb_zmatrix B)
{
    mb_ztrmm(call, MagmaLeft, MagmaUpper, MagmaConjTrans, MagmaUnit, V(2, 1), A, B);
    mb_zgeadd(call, V(3, 1), B, V(1, 2), A);
    mb_ztrscale(call, MagmaLower, false, V(-1, 1), A);
    mb_ztranspose(call, MagmaLower, true, A, B);
    mb_zlaset(call, MagmaLower, V(1, 1), V(4, 0), B);
    mb_zlacpy(call, MagmaUpper, B, A);
}

static void update(mb_call *call, mb_zmatrix A, mb_zmatrix B)
{
    const mb_zmatrix X = mb_zmatrix_columns(B, 0, 2), Y = mb_zmatrix_columns(B, 2, 2);
    mb_zsymm(call, true, MagmaLeft, MagmaUpper, V(2, 1), A, X, V(1, 2), Y);
    mb_zsyrk(call, true, MagmaLower, MagmaNoTrans, V(3, 0), Y, V(2, 0), A);
    mb_zsyr2k(call, &(mb_zsyr2k_args){MagmaUpper, MagmaNoTrans, .alpha = V(1, 1), .beta = V(2, 0),
                                      .A = X, .B = Y, .C = A});
}

static mb_zvector backward(mb_zvector x)
{
    x = mb_zvector_part(x, x.n - 1, x.n);
    x.inc = -x.inc;
    return x;
}

static void multiply_vectors(mb_call *call, mb_zmatrix A, mb_zmatrix B)
{
    const mb_zvector x = mb_zmatrix_column(B, 0), y = backward(mb_zmatrix_column(B, 1)),
                     z = mb_zmatrix_column(B, 2);
    mb_zsymv(call, &(mb_zsymv_args){MagmaLower, true, V(2, 1), V(1, 2), A, x, y, NULL});
    mb_zgemv(call, &(mb_zgemv_args){MagmaTrans, V(1, 1), V(2, 1), A, y, x, z, true});
    mb_zgemv(call, &(mb_zgemv_args){MagmaNoTrans, V(1, 1), V(2, 1), A, x, y, y, false});
}

static void reflect(mb_call *call, mb_zmatrix A, mb_zmatrix B, mb_zvector tau)
{
    const mb_zvector v = mb_zmatrix_column(A, 0), first = mb_zvector_part(tau, 0, 1);
    mb_zlarfg(call, mb_zvector_part(v, 0, 1), backward(mb_zvector_part(v, 1, v.n - 1)), first);
    mb_zlarf(call, &(mb_zlarf_args){
                       .side = MagmaRight, .v = v, .tau = first, .C = B, .unit_first = true});
    const mb_zlarft_args H = {MagmaForward, MagmaColumnwise, mb_zmatrix_columns(A, 0, 2),
                              mb_zmatrix_block(A, 0, 2, 2, 2)};
    mb_zlaset(call, MagmaUpper, MAGMA_Z_ZERO, MAGMA_Z_ONE, H.V);
    mb_zlarft(call, &H, mb_zvector_part(tau, 0, 2));
    const mb_zmatrix W = mb_zmatrix_block(A, 2, 2, 3, 2);
    mb_zlarfb(call, MagmaLeft, MagmaConjTrans, &H, mb_zmatrix_columns(B, 0, 3), W);
    mb_zlaset(call, MagmaFull, MAGMA_Z_ZERO, MAGMA_Z_ZERO, W);
}

static void run(const problem *p, magma_queue_t queue)
{
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    if (p->which == POTRI)
        mb_zpotri(&call, MagmaLower, p->A, p->info);
    else if (p->which == TRTRI)
        mb_ztrtri(&call, MagmaUpper, MagmaNonUnit, p->A, p->info);
    else if (p->which == TRSM)
        mb_ztrsm(&call, MagmaRight, MagmaLower, MagmaNoTrans, MagmaNonUnit, V(2, 1), p->A, p->B);
    else if (p->which == COPIES)
        multiply_and_copy(&call, p->A, p->B);
    else if (p->which == UPDATES)
        update(&call, p->A, p->B);
    else if (p->which == VECTORS)
        multiply_vectors(&call, p->A, p->B);
    else if (p->which == REFLECTORS)
        reflect(&call, p->A, p->B, p->tau);
    else if (p->which == HETRD)
        mb_zhetrd(&call, MagmaUpper, p->A, p->d, p->e, p->tau, NULL);
    else if (p->which == HEGST)
        mb_zhegst(&call, 2, MagmaLower, p->A, p->B);
    else if (p->which == HEGVD)
        mb_zhegvd(&call, 1, p->B,
                  &(mb_zheevd_args){.jobz = MagmaVec,
                                    .uplo = MagmaLower,
                                    .A = p->A,
                                    .range = {.count = p->A.n},
                                    .w = p->d,
                                    .info = p->info});
    else if (p->which == GESVD)
        mb_zgesvd(&call, &(mb_zgesvd_args){p->A, p->d, p->B, .info = p->info});
    else if (p->which == POLAR)
        mb_zpolar(&call, p->A, p->B, p->info);
    else if (p->which == GELS)
        mb_zgels(&call, &(mb_zgels_args){MagmaNoTrans, p->A, p->B, p->info, 0});
    else if (p->which == GELSD)
        mb_zgelsd(&call, &(mb_zgelsd_args){p->A, p->B, p->d, .rank = p->info + MOST_MEMBERS,
                                           .info = p->info});
    else
        mb_in_chunks(&call, p->A.stack.count, (mb_member_cost){0}, run_steps, p);
    report(!call.has_exceeded_plan && mb_call_end(&call) == MAGMA_SUCCESS, "%s keeps to its plan",
           names[p->which]);
}

static problem problem_at(routine which, int n, magmaDoubleComplex *data, mb_stack stack,
                          magma_int_t *info)
{
    const mb_zmatrix all = {data, n, 2 * n + 3, n, stack};
    const mb_zvector tau = mb_zmatrix_column(all, 2 * n);
    const int reals = MAGMA_Z_IS_COMPLEX ? 2 : 1;
    stack.stride *= reals;
    const mb_dvector whole = {(magma_zreal_t *)data, (int64_t)reals * n * all.n, 1, stack};
    return (problem){.which = which,
                     .A = mb_zmatrix_columns(all, 0, n),
                     .B = mb_zmatrix_columns(all, n, n),
                     .tau = mb_zvector_part(tau, 0, which == HETRD ? n - 1 : n),
                     .d = mb_dvector_part(whole, reals * n * (2 * n + 1), n),
                     .e = mb_dvector_part(whole, reals * n * (2 * n + 2), n - 1),
                     .info = info};
}

/* Eigenvectors and reflectors are sensitive, so there only the values count. */
static bool agree(routine which, int n, const magmaDoubleComplex *x, const magmaDoubleComplex *y)
{
    const int first = which == HEGVD || which == HETRD || which == GESVD ? n * (2 * n + 1)
                      : which == GELSD                                   ? n * n
                                                                         : 0;
    double largest = 0, error = 0;
    for (int i = first; i < n * (2 * n + 3); i++) {
        largest = fmax(largest, MAGMA_Z_ABS(x[i]));
        error += MAGMA_Z_ABS(MAGMA_Z_SUB(x[i], y[i]));
    }
    return error <= 30.0 * n * n * DBL_EPSILON * largest;
}

static void test(routine which, int n, int members, bool has_pointers, magma_queue_t queue)
{
    const int size = n * (2 * n + 3), count = members * size;
    magmaDoubleComplex *host = random_matrix(size, members), *alone = random_matrix(size, members);
    for (int k = 0; k < members; k++)
        for (int j = 0; j < 2 * n; j++)
            host[k * size + j % n + j * n] = V(2 * n + j % n, 0);
    magmaDoubleComplex *x = upload(queue, count, host), *y = upload(queue, count, host), **pointers;
    magma_int_t *info, infos[MOST_MEMBERS] = {0};
    REQUIRE(!magma_imalloc(&info, 2 * MOST_MEMBERS) &&
            !magma_malloc((void **)&pointers, MOST_MEMBERS * sizeof(void *)));
    magma_isetvector(members, infos, 1, info, 1, queue);
    magma_zset_pointer(pointers, y, n, 0, 0, size, members, queue);

    for (int k = 0; k < members; k++) {
        const problem one = problem_at(which, n, x + k * size, mb_single(), info);
        run(&one, queue);
    }
    const problem all = has_pointers
                            ? problem_at(which, n, NULL, mb_pointed(pointers, members), info)
                            : problem_at(which, n, y, mb_strided(size, members), info);
    run(&all, queue);

    magma_zgetvector(count, x, 1, alone, 1, queue);
    const bool has_changed = memcmp((char *)host, (char *)alone, (size_t)count * sizeof *host) != 0;
    magma_zgetvector(count, y, 1, host, 1, queue);
    magma_igetvector(members, info, 1, infos, 1, queue);
    bool is_right = has_changed;
    for (int k = 0; k < members; k++)
        is_right = is_right && !infos[k] && agree(which, n, alone + k * size, host + k * size);
    report(is_right, "%s, %d@%d, with %s", names[which], n, members,
           has_pointers ? "pointers" : "strides");
    free(host);
    free(alone);
    magma_free(x);
    magma_free(y);
    magma_free(info);
    magma_free(pointers);
}

/* Two such members alone would be taken one by one, but not as a chunk beside one of three. */
static void test_last_chunk(magma_queue_t queue)
{
    enum { N = 330, SIZE = N * (2 * N + 3), MEMBERS = 5 };
    if (is_emulated()) {
        report_skip("a last chunk of two", "it is too large for the emulator");
        return;
    }
    magmaDoubleComplex *host = random_matrix(SIZE, MEMBERS);
    for (int i = SIZE; i < MEMBERS * SIZE; i++)
        host[i] = host[i - SIZE];
    magmaDoubleComplex *x = upload(queue, MEMBERS * SIZE, host);
    const problem all = problem_at(HETRD, N, x, mb_strided(SIZE, MEMBERS), NULL);
    run(&all, queue);
    magma_zgetvector(MEMBERS * SIZE, x, 1, host, 1, queue);
    EXPECT(!memcmp((char *)host, (char *)(host + (MEMBERS - 1) * SIZE), SIZE * sizeof *host));
    free(host);
    magma_free(x);
}

/* Each member takes 300 kB. */
static void take_memory(mb_call *call, const void *arguments, mb_chunk chunk)
{
    int64_t *done = *(int64_t *const *)arguments;
    mb_scratch(call, chunk.count * 300000, 1);
    if (!mb_is_idle(call))
        *done += chunk.count;
}

static void test_plan(magma_queue_t queue)
{
    const int before = mb_tuned(MB_STACK_MB, queue->backend->device_arch(queue->device));
    mb_knob_set(MB_STACK_MB, 2);
    int64_t done = 0, *place = &done;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_in_chunks(&call, 20, (mb_member_cost){0}, take_memory, &place);
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS && done == 20);
    EXPECT(queue->last_call.scratch_bytes >= 300000 && queue->last_call.scratch_bytes <= 2 << 20);
    mb_knob_set(MB_STACK_MB, before);
}

/* A plan touches no array, so it can be made for a matrix that no test could hold. */
static void test_large_lu(int64_t n, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(1, 1);
    magma_int_t *integer = (magma_int_t *)A;
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    call.is_planning = true;
    call.chunk_members = 1;
    mb_zgetrf(&call, mb_zmatrix_of(A, n, n, n), mb_integers_single(integer), integer);
    const size_t packed = on_gpu(queue) ? 2 * (2 * (size_t)n + 512) * 576 * sizeof *A : 0;
    EXPECT(call.most_bytes > 0 &&
           call.most_bytes <= (1 << 20) + (size_t)n * sizeof(magma_zreal_t) + packed);
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS);
    free(A);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_plan(queue);
    for (int64_t n = 8191; n < 70000; n *= 2)
        test_large_lu(n, queue);
    test_large_lu(8192, queue);
    test_large_lu(12544, queue); /* where two packed products side by side take most */
    mb_knob_set(MB_STACK_CHUNK, 4);
    test_last_chunk(queue);
    for (routine which = 0; which < ROUTINES; which++) {
        test(which, 5, MOST_MEMBERS, true, queue);
        test(which, 5, MOST_MEMBERS, false, queue);
        test(which, 35, 1, true, queue);
        test(which, 35, 3, true, queue);
    }
    return report_finish(queue);
}
