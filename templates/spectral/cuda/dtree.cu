// The product with a W that is mostly zeros. A block takes a column: it marks the elements that are
// not zero, and then adds up their columns of Q.
// @precisions only z -> s d
#include "spectral/dtree.h"

#include "blas/cuda/dpacked.h"
#include "cuda/scalar.cuh"

namespace
{

using Real = magma_zreal_t;

constexpr int THREADS = 256, ROWS = 8; // of a thread, at a time

// Calls visit(l) for each bit that is set, in order. All lanes of a warp call it together.
template <class Visit>
__device__ void each_marked(const unsigned *marks, int words, Visit visit)
{
    for (int first = 0; first < words; first += WARP) {
        const int own = first + int(threadIdx.x) % WARP;
        for (unsigned any = __ballot_sync(ALL_LANES, own < words && marks[own]); any;
             any &= any - 1) {
            const int word = first + __ffs(int(any)) - 1;
            for (unsigned bits = marks[word]; bits; bits &= bits - 1)
                visit(word * WARP + __ffs(int(bits)) - 1);
        }
    }
}

__global__ __launch_bounds__(THREADS) void dtree_sparse_kernel(const int *is_sparse, mb_dmatrix Q,
                                                               mb_dmatrix W, mb_dmatrix product)
{
    unsigned *const marks = dynamic_shared<unsigned>();
    const int n = int(Q.n), words = int(mb_ceildiv(n, WARP)), thread = int(threadIdx.x);
    await_inputs();
    if (!*is_sparse)
        return;
    const Real *const q = mb_dmatrix_member(Q, blockIdx.y);
    for (int64_t j = blockIdx.x; j < W.n; j += gridDim.x) {
        const Real *const w = mb_dmatrix_member(W, blockIdx.y) + j * W.ld;
        Real *const result = mb_dmatrix_member(product, blockIdx.y) + j * product.ld;
#pragma unroll 8
        for (int l = thread; l < words * WARP; l += THREADS) {
            const unsigned bits = __ballot_sync(ALL_LANES, w[min(l, n - 1)] != 0 && l < n);
            if (l % WARP == 0)
                marks[l / WARP] = bits;
        }
        __syncthreads();
        for (int top = 0; top < n; top += ROWS * THREADS) {
            Real sums[ROWS] = {};
            each_marked(marks, words, [&](int l) {
#pragma unroll
                for (int r = 0; r < ROWS; r++)
                    sums[r] += q[min(top + r * THREADS + thread, n - 1) + l * Q.ld] * w[l];
            });
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (top + r * THREADS + thread < n)
                    result[top + r * THREADS + thread] = sums[r];
        }
        __syncthreads();
    }
}

} // namespace

bool mb_dtree_multiply_cuda(mb_call *call, const int *is_sparse, mb_dmatrix Q, mb_dmatrix W,
                            mb_dmatrix product)
{
    const mb_dpacked_args dense = {
        {MagmaNoTrans, MagmaNoTrans, 1, 0, Q, W, product}, MagmaFull, false, 0, is_sparse};
    if (!is_sparse || !mb_dpacked_try(call, &dense))
        return false;
    const int64_t blocks = mb_ceildiv(32 * device_of(call)->multiprocessors, Q.stack.count);
    launch(dtree_sparse_kernel,
           {dim3(unsigned(mb_min(W.n, blocks)), unsigned(Q.stack.count)), THREADS,
            sizeof(unsigned) * mb_ceildiv(Q.n, WARP)},
           call, is_sparse, Q, W, product);
    return true;
}
