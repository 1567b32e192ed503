// A block takes a member, or a cluster's blocks a share of its rows each. A thread has the same
// rows in every step, and a warp takes a column of V in the products with V^H.
// @precisions normal z -> s d c
#include "schur/cuda/zgehrd.h"

#include "cuda/cluster_reduce.cuh"
#include "schur/zschur_scalars.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 512, COLUMNS = MB_GEHRD_MOST_COLUMNS, PARTS = sizeof(T) / sizeof(Real);
constexpr int BATCH = 128 / sizeof(T); // loads in flight
using InCluster = ClusterReduction<Real, COLUMNS * PARTS>;

// For the reflector.
struct Totals {
    T alpha;
    mb_zschur_squares squares;
};

// Every thread of the cluster calls each of these.
struct Rows {
    Team team;
    const int top, end; // of the block
    const int thread = int(threadIdx.x), lane = thread % WARP, warp = thread / WARP;

    // Over the blocks. It ends with a barrier.
    __device__ void add_up(void *values, int bytes)
    {
        if (team.size > 1)
            InCluster::combine<THREADS, false>(team, static_cast<Real *>(values),
                                               bytes / int(sizeof(Real)), Add{});
        else
            __syncthreads();
    }

    // sums = V^H x, for V's first columns.
    __device__ void project(mb_zmatrix V, int columns, const T *x, T *sums)
    {
        __syncthreads();
        for (int l = warp; l < columns; l += THREADS / WARP) {
            T sum = {};
            for (int first = top + lane; first < end; first += BATCH / 2 * WARP)
#pragma unroll
                for (int b = 0; b < BATCH / 2; b++) {
                    const int i = min(first + b * WARP, end - 1);
                    const T term = multiply_add(conj(MB_AT(V, i, l)), x[i], sum);
                    sum = first + b * WARP < end ? term : sum;
                }
            sum = sum_lanes(sum);
            if (lane == 0)
                sums[l] = sum;
        }
        add_up(sums, max(columns, 1) * int(sizeof(T)));
    }

    // x = factor (x - X weights), for X's first columns.
    __device__ void subtract(mb_zmatrix X, int columns, const T *weights, T factor, T *x) const
    {
        for (int i = top + thread; i < end; i += THREADS) {
            const T old = x[i];
            T sum = {};
            for (int first = 0; first < columns; first += BATCH)
#pragma unroll
                for (int b = 0; b < BATCH; b++) {
                    const int l = min(first + b, columns - 1);
                    const T term = multiply_add(MB_AT(X, i, l), weights[l], sum);
                    sum = first + b < columns ? term : sum;
                }
            x[i] = factor * (old - sum);
        }
    }

    // Of x from row j on.
    __device__ mb_zschur_reflector reflector(const T *x, int j)
    {
        alignas(16) __shared__ Totals totals[2];
        mb_zschur_squares own = {0, 0};
        for (int i = top + thread; i < end; i += THREADS)
            if (i > j)
                mb_zschur_add_square(&own, x[i]);
        const mb_threads all = {thread, THREADS};
        own = {mb_threads_sum(all, own.plain), mb_threads_sum(all, own.scaled)};
        if (thread == 0)
            totals[0] = {top == 0 ? x[j] : MAGMA_Z_ZERO, own};
        add_up(totals, sizeof(Totals));
        return mb_zschur_reflector_for(totals[0].alpha, totals[0].squares);
    }
};

// blockIdx.y is the member.
__global__ __launch_bounds__(THREADS) void zgehrd_column_kernel(const mb_zgehrd_panel p, int j,
                                                                int height)
{
    alignas(16) __shared__ T sums[COLUMNS];
    __shared__ T weights[COLUMNS], triangle[COLUMNS][COLUMNS + 1];
    const int top = int(blockIdx.x) * height, l = int(threadIdx.x), last = j - 1;
    Rows rows = {{nullptr, int(gridDim.x), 0}, top, min(top + height, int(p.V.m))};
    if (gridDim.x > 1)
        InCluster::open(rows.team);
    await_inputs();
    const mb_zmatrix V = mb_zmatrix_alone(p.V, blockIdx.y), Y = mb_zmatrix_alone(p.Y, blockIdx.y),
                     stored = mb_zmatrix_alone(p.T, blockIdx.y);
    T *const tau = mb_zvector_member(p.tau, blockIdx.y);
    if (last >= 0) {
        for (int k = rows.warp; k < last; k += THREADS / WARP)
            copy_async(&triangle[k][rows.lane], &MB_AT(stored, rows.lane, k), rows.lane <= k);
        if (l < j)
            copy_async(weights + l, &MB_AT(V, last, l), true);
        commit_copies();
        const T last_tau = tau[last];
        rows.project(V, last, &MB_AT(V, 0, last), sums);
        rows.subtract(Y, last, sums, last_tau, &MB_AT(Y, 0, last));
        await_copies<0>();
        __syncthreads();
        if (l < V.n) {
            T sum = l == last ? -MAGMA_Z_ONE : MAGMA_Z_ZERO;
#pragma unroll 8
            for (int k = 0; k < last; k++)
                sum = multiply_add(triangle[k][l], sums[k], sum);
            triangle[last][l] = -last_tau * sum;
            weights[l] = conj(weights[l]);
            if (top == 0)
                MB_AT(stored, l, last) = triangle[last][l];
        }
    }
    if (j == V.n)
        return;
    T *const x = mb_zmatrix_member(p.A, blockIdx.y) + j * p.A.ld;
    __syncthreads();
    rows.subtract(Y, j, weights, MAGMA_Z_ONE, x);
    rows.project(V, j, x, sums);
    if (l < j) {
        T sum = {};
#pragma unroll 8
        for (int k = 0; k < j; k++)
            sum = multiply_add(conj(triangle[l][k]), sums[k], sum);
        weights[l] = sum;
    }
    __syncthreads();
    rows.subtract(V, j, weights, MAGMA_Z_ONE, x);
    const mb_zschur_reflector Q = rows.reflector(x, j);
    for (int i = top + l; i < rows.end; i += THREADS) {
        const T v = i > j ? mb_zschur_reflected(Q, x[i]) : MAGMA_Z_MAKE(i == j, 0);
        MB_AT(V, i, j) = v;
        if (i >= j)
            x[i] = i == j ? Q.beta : v;
    }
    if (top + l == 0)
        tau[j] = Q.tau;
}

} // namespace

void mb_zgehrd_column(mb_call *call, const mb_zgehrd_panel *p, int j)
{
    const int64_t most = call->chunk_members > 1 ? 1 : mb_max(1, largest_cluster(call)),
                  size = mb_min(mb_ceildiv(p->V.m, THREADS), most);
    launch(zgehrd_column_kernel,
           {.blocks = dim3(unsigned(size), unsigned(p->A.stack.count)),
            .threads = THREADS,
            .shared_bytes = size > 1 ? sizeof(InCluster) : 0,
            .in_clusters = size > 1},
           call, *p, j, int(mb_ceildiv(p->V.m, size)));
}
