// Solves and inverses for a stack of small LU factorizations, in one launch.
// @precisions normal z -> s d c
#include "lu/zlu.h"

#include "common/zdivisor.h"
#include "cuda/crew.cuh"

namespace
{

using T = magmaDoubleComplex;

constexpr int THREADS = 128, WIDE = 4;

struct Solves {
    mb_zmatrix A, B;
    mb_integers pivots;
    magma_int_t *info;
    bool transposed, conjugate;
};

// ORDER neighbouring lanes take WIDTH columns of a member's B. Each has a row of those and of
// op(A) in registers, and passes its unknowns on by shuffles.
template <int ORDER, int WIDTH>
__global__ __launch_bounds__(THREADS) void zgetrs_small_kernel(const Solves s, int64_t parts)
{
    const int64_t item = grid_thread() / ORDER, member = mb_min(item / parts, s.B.stack.count - 1),
                  left = item % parts * WIDTH;
    const int row = int(threadIdx.x) % ORDER, first = int(threadIdx.x) % WARP - row, n = int(s.A.n);
    const bool exists = member == item / parts && row < n;
    await_inputs();
    const T *const factors = mb_zmatrix_member(s.A, member) + row * (s.transposed ? s.A.ld : 1);
    const int64_t across = s.transposed ? 1 : s.A.ld;
    T a[ORDER];
#pragma unroll
    for (int k = 0; k < ORDER; k++)
        a[k] = exists && k < n ? conj_if(s.conjugate, factors[k * across]) : T{};
    const T diagonal = exists ? conj_if(s.conjugate, factors[row * across]) : from_real<T>(1);
    const mb_zdivisor divisor = mb_zdivisor_exact(diagonal);

    // Back through the swaps, to the row of A that ended in this one.
    const magma_int_t pivot = exists ? mb_integers_member(s.pivots, member)[row] : 0;
    const int partner = pivot >= 1 && pivot <= n ? int(pivot) - 1 : row;
    int origin = row;
    for (int k = n - 1; k >= 0; k--) {
        const int p = __shfl_sync(ALL_LANES, partner, first + k);
        origin = origin == k ? p : origin == p ? k : origin;
    }

    T *const columns = mb_zmatrix_member(s.B, member) + left * s.B.ld, x[WIDTH];
#pragma unroll
    for (int j = 0; j < WIDTH; j++)
        if (s.info)
            x[j] = from_real<T>(origin == left + j ? 1 : 0);
        else
            x[j] = exists && left + j < s.B.n ? columns[(s.transposed ? row : origin) + j * s.B.ld]
                                              : T{};

    const auto eliminate = [&](int k, bool divides, bool follows) {
#pragma unroll
        for (int j = 0; j < WIDTH; j++) {
            if (divides && row == k)
                x[j] = mb_zdivisor_apply(x[j], divisor);
            const T found = shuffle(x[j], first + k);
            if (follows)
                x[j] = multiply_add(-found, a[k], x[j]);
        }
    };
#pragma unroll
    for (int k = 0; k < ORDER; k++)
        if (k < n)
            eliminate(k, s.transposed, row > k);
#pragma unroll
    for (int k = ORDER - 1; k >= 0; k--)
        if (k < n)
            eliminate(k, !s.transposed, row < k);

#pragma unroll
    for (int j = 0; j < WIDTH; j++)
        if (exists && left + j < s.B.n)
            columns[(s.transposed ? origin : row) + j * s.B.ld] = x[j];
    if (!s.info)
        return;
    const int zero =
        combine_run(ORDER, diagonal == 0 ? row : n, [](int i, int j) { return min(i, j); });
    if (exists && row == 0 && left == 0)
        s.info[member] = zero < n ? zero + 1 : 0;
}

template <int ORDER, int WIDTH>
void run(mb_call *call, const Solves &s)
{
    const int64_t parts = mb_ceildiv(s.B.n, WIDTH);
    launch(zgetrs_small_kernel<ORDER, WIDTH>,
           {unsigned(mb_ceildiv(s.B.stack.count * parts * ORDER, THREADS)), THREADS}, call, s,
           parts);
}

template <int ORDER>
void run(mb_call *call, const Solves &s)
{
    (s.B.n == 1 ? run<ORDER, 1> : run<ORDER, WIDE>)(call, s);
}

} // namespace

void mb_zgetrs_small_cuda(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_integers pivots,
                          mb_zmatrix B, magma_int_t *info)
{
    const Solves s = {A, B, pivots, info, mb_transposes(trans), mb_conjugates(trans)};
    if (A.n <= 4)
        run<4>(call, s);
    else if (A.n <= 8)
        run<8>(call, s);
    else if (A.n <= 16)
        run<16>(call, s);
    else
        run<WARP, 1>(call, s);
}
