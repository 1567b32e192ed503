/* The SVD of floats by way of double, whose kernels belong to this precision. The testers in s and
 * c check it further.
 * @precisions normal z -> d */
#include "svd/zgesvd_in_double.h"

#include "driver/harness.h"
#include "tuning.h"
#include "unit/zvalues.h"

enum { PARTS = MAGMA_Z_IS_COMPLEX ? 2 : 1, LONG = 90, SHORT = 12, AREA = LONG * SHORT };

static magmaDoubleComplex at(const float *elements, int place)
{
    return V(elements[PARTS * place], elements[PARTS * place + PARTS - 1]);
}

static void run(mb_call *call, const void *arguments, mb_chunk chunk)
{
    (void)chunk;
    EXPECT(MB_TRY_CUDA(call, mb_zgesvd_in_double_cuda, (const mb_cgesvd_args *)arguments));
}

/* The last columns or rows repeat the first `rank`. */
static void test(int m, int n, int rank, magma_queue_t queue)
{
    static float all[3 * PARTS * AREA + SHORT];
    float *A = all, *U = A + PARTS * AREA, *VT = U + PARTS * AREA, *s = VT + PARTS * AREA,
          *memory = NULL;
    for (int i = 0; i < PARTS * AREA; i++) {
        const int row = i / PARTS % m, column = i / PARTS / m;
        const int key = rank == 0 ? 0 : m > n ? row + column % rank * m : row % rank + column * m;
        A[i] =
            rank == 0 ? 0 : (float)uniform(scramble(PARTS * (uint64_t)key + i % PARTS + 1), false);
    }
    magma_int_t *dinfo = NULL, info = -1;
    REQUIRE(!magma_malloc((void **)&memory, sizeof all) && !magma_imalloc(&dinfo, 1));
    magma_setvector(1, sizeof all, all, 1, memory, 1, queue);
    const mb_cgesvd_args args = {{(void *)memory, m, n, m, mb_single()},
                                 {memory + (s - all), SHORT, 1, mb_single()},
                                 {(void *)(memory + (U - all)), m, SHORT, m, mb_single()},
                                 {(void *)(memory + (VT - all)), SHORT, n, SHORT, mb_single()},
                                 dinfo};
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    mb_in_chunks(&call, 1, (mb_member_cost){0}, run, &args);
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS);
    magma_getvector(1, sizeof all, memory, 1, all, 1, queue);
    magma_getvector(1, sizeof info, dinfo, 1, &info, 1, queue);
    bool is_right = info == 0;
    for (int i = 0; i < m * n; i++) {
        magmaDoubleComplex rest = at(A, i);
        for (int l = 0; l < SHORT; l++)
            rest = MAGMA_Z_SUB(rest, MAGMA_Z_MUL(MAGMA_Z_MUL(at(U, i % m + l * m), V(s[l], 0)),
                                                 at(VT, l + i / m * SHORT)));
        is_right &= MAGMA_Z_ABS(rest) <= 0x1p-24 * s[0];
    }
    for (int i = 0; i < SHORT * SHORT; i++) {
        magmaDoubleComplex of_u = V(i % SHORT == i / SHORT, 0), of_v = of_u;
        for (int l = 0; l < m; l++)
            of_u = MAGMA_Z_SUB(of_u, MAGMA_Z_MUL(MAGMA_Z_CONJ(at(U, l + i % SHORT * m)),
                                                 at(U, l + i / SHORT * m)));
        for (int l = 0; l < n; l++)
            of_v = MAGMA_Z_SUB(of_v, MAGMA_Z_MUL(MAGMA_Z_CONJ(at(VT, i % SHORT + l * SHORT)),
                                                 at(VT, i / SHORT + l * SHORT)));
        is_right &= MAGMA_Z_ABS(of_u) <= 0x1p-23 && MAGMA_Z_ABS(of_v) <= 0x1p-23;
    }
    report(is_right, "%d x %d of rank %d", m, n, rank);
    magma_free(memory);
    magma_free(dinfo);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    mb_knob_set(MB_SVD_IN_DOUBLE_N, 1);
    if (!on_gpu(queue))
        report_skip("the SVD in double", "it needs a GPU");
    for (int rank = 0; rank <= SHORT && on_gpu(queue); rank += 4) {
        test(LONG, SHORT, rank, queue);
        test(SHORT, LONG, rank, queue);
    }
    return report_finish(queue);
}
