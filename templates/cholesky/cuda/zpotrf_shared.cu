// Cholesky for stacks whose members fit in shared memory. Lanes take only the rows that are left,
// so the time grows smoothly with the order.
// @precisions normal z -> s d c
#include "cholesky/zcholesky.h"
#include "cuda/elimination.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int RUN = 4; // columns that are found at a time

struct alignas(16) Run {
    T x[RUN];
};

// A lower triangle by columns, each of which starts with the diagonal of its run.
struct Triangle {
    T *data;
    int rows; // a multiple of RUN

    __host__ __device__ static int start(int rows, int j)
    {
        const int top = j & -RUN;
        return top * rows - top * (top - RUN) / 2 + (j - top) * (rows - top);
    }
    __device__ T &operator()(int i, int j) const
    {
        return data[start(rows, j) + i - (j & -RUN)];
    }
};

// Calls visit(i, j) for the lane's elements of the triangle, along the side that is contiguous.
template <int LANES, class Visit>
__device__ void each_in_triangle(bool upper, int n, Visit visit)
{
    const int lane = int(threadIdx.x) % LANES;
#pragma unroll 2
    for (int line = 0; line < n; line++)
        for (int t = (upper ? 0 : line) + lane; t < (upper ? line + 1 : n); t += LANES)
            visit(upper ? line : t, upper ? t : line);
}

// Row i of the run at `top`, after the updates by all earlier columns.
__device__ Run updated(const Triangle &L, int i, int top)
{
    Run own;
#pragma unroll
    for (int c = 0; c < RUN; c++)
        own.x[c] = L(i, top + c);
    const T *column = L.data;
#pragma unroll 2
    for (int length = L.rows; length > L.rows - top; length -= RUN, column -= RUN)
#pragma unroll
        for (int k = 0; k < RUN; k++, column += length) {
            const T left = column[i];
            const Run above = *reinterpret_cast<const Run *>(column + top);
#pragma unroll
            for (int c = 0; c < RUN; c++)
                own.x[c] = multiply_add(-left, conj(above.x[c]), own.x[c]);
        }
    return own;
}

// A member takes LANES neighbouring lanes. They go down a run of columns, a row each. The first
// rows have its diagonal, whose factor they pass on by shuffles.
template <int LANES>
__global__ __launch_bounds__(WARP) void zpotrf_shared_kernel(bool upper, mb_zmatrix A, int pitch,
                                                             magma_int_t *info)
{
    using Group = Subwarp<LANES>;
    const int64_t member = Group::member(A.stack);
    const int lane = Group::lane(), n = int(A.n);
    const Triangle L = {dynamic_shared<T>() + threadIdx.x / LANES * pitch, int(mb_roundup(n, RUN))};
    for (int e = lane; e < pitch; e += LANES)
        L.data[e] = T{};
    __syncwarp();
    await_inputs();
    const Strided<T> stored = strided(mb_zmatrix_alone(A, member), upper);
    each_in_triangle<LANES>(upper, n,
                            [&](int i, int j) { copy_async(&L(i, j), &stored(i, j), true); });
    commit_copies();
    await_copies<0>();
    int bad = 0;
    for (int top = 0; top < n; top += RUN) {
        __syncwarp();
        Real scales[RUN];
        T diagonal[RUN][RUN];
        const auto finish = [&](int first, auto has_diagonal) {
            const int i = first + lane;
            Run own = updated(L, min(i, n - 1), top);
            Real own_pivot = 0;
#pragma unroll
            for (int c = 0; c < RUN; c++) {
                if constexpr (decltype(has_diagonal)::value) {
                    const Real pivot = shuffle(real(own.x[c]), Group::first_lane() + c);
                    bad = bad || pivot > 0 || top + c >= n ? bad : top + c + 1;
                    own_pivot = lane == c ? pivot : own_pivot;
                    scales[c] = rsqrt(pivot);
                }
                own.x[c] = own.x[c] * scales[c];
#pragma unroll
                for (int e = c + 1; e < RUN; e++) {
                    if constexpr (decltype(has_diagonal)::value)
                        diagonal[e][c] = conj(shuffle(own.x[c], Group::first_lane() + e));
                    own.x[e] = multiply_add(-own.x[c], diagonal[e][c], own.x[e]);
                }
            }
            const T root = from_real<T>(decltype(has_diagonal)::value ? sqrt(own_pivot) : 0);
            __syncwarp();
#pragma unroll
            for (int c = 0; c < RUN; c++)
                if (i < n && i >= top + c)
                    L(i, top + c) = i == top + c ? root : own.x[c];
        };
        finish(top, std::true_type{});
        for (int first = top + LANES; first < n; first += LANES)
            finish(first, std::false_type{});
    }
    __syncwarp();
    if (member != Group::index())
        return;
    each_in_triangle<LANES>(upper, n, [&](int i, int j) { stored(i, j) = L(i, j); });
    if (lane == 0)
        info[member] = bad;
}

template <int LANES>
bool run(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    const int rows = int(mb_roundup(A.n, RUN)), pitch = Triangle::start(rows, rows);
    Grid grid = Subwarp<LANES>::grid(A.stack.count, WARP);
    grid.shared_bytes = WARP / LANES * pitch * sizeof(T);
    grid.most_shared_bytes = device_of(call)->shared_bytes;
    if (grid.shared_bytes > grid.most_shared_bytes)
        return false;
    launch(zpotrf_shared_kernel<LANES>, grid, call, uplo == MagmaUpper, A, pitch, info);
    return true;
}

} // namespace

// The other kernels take as long as for the next whole tile, or for half of one, and are faster
// near those orders.
bool mb_zpotrf_shared_cuda(mb_call *call, magma_uplo_t uplo, mb_zmatrix A, magma_int_t *info)
{
    const int64_t padding = mb_roundup(A.n, TILE_SIDE) - A.n;
    const bool pays = A.n <= TILE_SIDE ? padding >= 4 && A.n > TILE_SIDE / 2
                                       : 2 * padding >= A.n - 2 * int64_t(TILE_SIDE);
    if (!pays || !has_many_members(call, A.stack))
        return false;
    return (A.n <= 24 ? run<8> : A.n <= 48 ? run<16> : run<WARP>)(call, uplo, A, info);
}
