/* MAGMA's gesvd, gesdd and gels: every job, workspace queries, and what is stored where.
 * @precisions normal z -> s d c
 * @family drivers */
#include <string.h>

#include "driver/harness.h"
#include "magma_v2.h"
#include "tuning.h"
#include "unit/zgesvd_checks.h"

#if MAGMA_Z_IS_COMPLEX
#define RWORK NULL,
#else
#define RWORK
#endif

static const magma_vec_t jobs[] = {MagmaAllVec, MagmaSomeVec, MagmaOverwriteVec, MagmaNoVec};
enum { JOBS = 4, MOST = 16 };

typedef struct {
    mb_zmatrix A, U, VT;
    magma_zreal_t s[MOST];
    magma_int_t info;
} result;

static void forget(const result *r)
{
    free(r->A.data);
    free(r->U.data);
    free(r->VT.data);
}

static bool is_untouched(mb_zmatrix X)
{
    const mb_zmatrix fresh = random_view((int)X.m, (int)X.n);
    const bool is_same =
        !memcmp((char *)X.data, (char *)fresh.data, sizeof *X.data * (size_t)(X.m * X.n));
    free(fresh.data);
    return is_same;
}

/* gesdd takes jobu alone. The first round is a query. */
static result decompose(bool by_gesdd, magma_vec_t jobu, magma_vec_t jobvt, int m, int n)
{
    result r = {random_view(m, n), random_view(m, m), random_view(n, n), .info = -99};
    magmaDoubleComplex *work = random_matrix(10 * MOST * MOST, 1);
    void *A = r.A.data, *U = r.U.data, *VT = r.VT.data;
    magma_int_t lwork = -1;
    for (int round = 0; round < 2; round++) {
        const magma_int_t status = by_gesdd ? magma_zgesdd(jobu, m, n, A, m, r.s, U, m, VT, n, work,
                                                           lwork, RWORK NULL, &r.info)
                                            : magma_zgesvd(jobu, jobvt, m, n, A, m, r.s, U, m, VT,
                                                           n, work, lwork, RWORK & r.info);
        EXPECT(status == r.info && (round == 1 || is_untouched(r.A)));
        lwork = (magma_int_t)MAGMA_Z_REAL(work[0]);
        if (r.info)
            break;
        REQUIRE(lwork >= 3 * mb_min(m, n) + mb_max(m, n) && lwork <= 10 * MOST * MOST);
    }
    free(work);
    return r;
}

/* A side without a job comes from `whole`. */
static bool is_right(const result *r, magma_vec_t jobu, magma_vec_t jobvt, const result *whole)
{
    const int64_t m = r->A.m, n = r->A.n, k = mb_min(m, n);
    const mb_zmatrix A = random_view((int)m, (int)n),
                     U = jobu == MagmaNoVec          ? whole->U
                         : jobu == MagmaOverwriteVec ? r->A
                                                     : r->U,
                     VT = jobvt == MagmaNoVec          ? whole->VT
                          : jobvt == MagmaOverwriteVec ? r->A
                                                       : r->VT;
    const bool is_sound = !r->info && (U.data == r->U.data || is_untouched(r->U)) &&
                          (VT.data == r->VT.data || is_untouched(r->VT)) &&
                          is_svd(A, mb_zmatrix_columns(U, 0, jobu == MagmaAllVec ? m : k), r->s,
                                 mb_zmatrix_block(VT, 0, 0, jobvt == MagmaAllVec ? n : k, n));
    free(A.data);
    return is_sound;
}

static void test_jobs(int m, int n)
{
    const result whole = decompose(false, MagmaAllVec, MagmaAllVec, m, n);
    for (int i = 0; i < JOBS * JOBS; i++) {
        const magma_vec_t jobu = jobs[i / JOBS], jobvt = jobs[i % JOBS];
        const result r = decompose(false, jobu, jobvt, m, n);
        report(jobu == MagmaOverwriteVec && jobvt == jobu ? r.info == -2
                                                          : is_right(&r, jobu, jobvt, &whole),
               "gesvd of %d x %d, with the jobs %d and %d", m, n, jobu, jobvt);
        forget(&r);
    }
    for (int i = 0; i < JOBS; i++) {
        const bool overwrites = jobs[i] == MagmaOverwriteVec;
        const result r = decompose(true, jobs[i], jobs[i], m, n);
        report(is_right(&r, overwrites && m < n ? MagmaAllVec : jobs[i],
                        overwrites && m >= n ? MagmaAllVec : jobs[i], &whole),
               "gesdd of %d x %d, with the job %d", m, n, jobs[i]);
        forget(&r);
    }
    forget(&whole);
}

static void test_refusals(void)
{
    magmaDoubleComplex A[] = {V(1, 0), V(NAN, 0)}, work[40];
    magma_zreal_t s[1];
    magma_int_t info = 0;
    EXPECT(magma_zgesvd(MagmaNoVec, MagmaNoVec, 2, 1, A, 1, s, NULL, 1, NULL, 1, work, 40,
                        RWORK & info) == -6);
    EXPECT(magma_zgesvd(MagmaAllVec, MagmaNoVec, 2, 1, A, 2, s, work, 1, NULL, 1, work, 40,
                        RWORK & info) == -9);
    EXPECT(magma_zgesdd(MagmaVec, 2, 1, A, 2, s, NULL, 1, NULL, 1, work, 40, RWORK NULL, &info) ==
           -1);
    EXPECT(magma_zgesdd(MagmaNoVec, 2, 1, A, 2, s, NULL, 1, NULL, 1, work, 40, RWORK NULL, &info) ==
               1 &&
           isnan(s[0]));
    EXPECT(magma_zgels(MagmaNoTrans, 2, 1, 1, A, 2, work, 1, work, 40, &info) == -8);
    EXPECT(magma_get_zgesvd_nb(100, 100) > 0);
}

/* A [3; 4] has the R or L -5, and the reflector (1, 0.5). A zero in R is reported. */
static void test_gels(bool on_device, magma_queue_t queue)
{
    for (int is_wide = 0; is_wide < 2; is_wide++)
        for (int is_zero = 0; is_zero < 2; is_zero++) {
            magmaDoubleComplex both[] = {V(is_zero ? 0 : 3, 0), V(is_zero ? 0 : 4, 0), V(25, 0),
                                         V(0, 0)},
                               work[4], *memory = upload(queue, 4, both),
                               *A = on_device ? memory : both;
            magma_int_t info = -99;
            (on_device ? magma_zgels_gpu : magma_zgels)(MagmaNoTrans, 2 - is_wide, 1 + is_wide, 1,
                                                        A, 2 - is_wide, A + 2, 2, work, 4, &info);
            if (!on_device)
                magma_zsetvector(4, both, 1, memory, 1, queue);
            EXPECT(info == is_zero);
            EXPECT(is_zero ||
                   holds_within(8, queue, memory,
                                VALUES(V(-5, 0), V(0.5, 0), V(3, 0), V(is_wide ? 4 : -20, 0))));
            magma_free(memory);
        }
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    for (int on_card = 0; on_card <= on_gpu(queue); on_card++) {
        mb_knob_set(MB_HOST_EIGEN_N, on_card ? 0 : MOST + 1);
        mb_knob_set(MB_HOST_REDUCE_N, on_card ? 0 : MOST + 1);
        test_jobs(MOST, 9);
        test_jobs(3, 7);
        test_jobs(10, 10);
        test_refusals();
        test_gels(false, queue);
        test_gels(true, queue);
    }
    return report_finish(queue);
}
