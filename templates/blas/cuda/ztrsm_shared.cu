// For many systems with a triangle that fits in shared memory. A block takes some of a member's.
// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"

#include "blas/cuda/zsubstitute_shared.cuh"

namespace
{

// Each run of the triangle's rows has its Runs together, up to the diagonal.
__host__ __device__ int runs_before(int top)
{
    return top * (top + RUN) / (2 * RUN);
}

struct Layout {
    int rows, width, x_ld;
    int64_t x, divisors, bytes;

    Layout(int64_t n, int64_t width)
        : rows(int(mb_roundup(n, RUN))), width(int(width)), x_ld(int(width) | 1),
          x(int64_t(sizeof(Run)) * runs_before(rows)),
          divisors(x + int64_t(sizeof(T)) * x_ld * rows),
          bytes(divisors + int64_t(sizeof(mb_zdivisor)) * rows)
    {
    }
};

__device__ void fetch_triangle(const Strided<T> &L, int rows, Run *to)
{
    const int lane = int(threadIdx.x) % WARP, warps = int(blockDim.x) / WARP;
    for (int top = int(threadIdx.x) / WARP * RUN; top < rows; top += warps * RUN) {
        const int i = top + lane % RUN;
#pragma unroll 2
        for (int k = lane / RUN; k < top + RUN; k += WARP / RUN)
            copy_async(to[runs_before(top) + k].element + lane % RUN, &L(i, k), k < i && i < L.n);
    }
}

// Calls visit(system, unknown), with neighbouring threads along the side that is contiguous.
template <class Visit>
__device__ void each_unknown(bool by_systems, int systems, int unknowns, Visit visit)
{
    const int length = by_systems ? unknowns : systems, lines = by_systems ? systems : unknowns,
              threads = int(blockDim.x), more = threads % length, skipped = threads / length;
    for (int e = int(threadIdx.x) % length, line = int(threadIdx.x) / length; line < lines;) {
        visit(by_systems ? line : e, by_systems ? e : line);
        e += more;
        line += skipped + (e >= length);
        e -= e >= length ? length : 0;
    }
}

__global__ __launch_bounds__(MOST_THREADS, 2) void ztrsm_shared_kernel(const Systems s,
                                                                       const ThreadGroups blocks,
                                                                       const Layout at)
{
    char *const memory = dynamic_shared<char>();
    Run *const triangle = dynamic_shared<Run>();
    auto *const divisors = reinterpret_cast<mb_zdivisor *>(memory + at.divisors);
    const int64_t first = int64_t(blockIdx.x) * at.width;
    const int n = int(s.A.n), systems = int(mb_min(at.width, s.rows - first));
    const SharedColumns x = {reinterpret_cast<T *>(memory + at.x), n, systems, at.x_ld};
    await_inputs();
    const Strided<T> L = s.triangle(blockIdx.y),
                     X = s.unknowns(blockIdx.y).block(first, 0, systems, n);
    each_unknown(s.transposes_b, systems, at.rows,
                 [&](int j, int i) { copy_async(&x(i, j), &X(j, i), i < n); });
    fetch_triangle(L, at.rows, triangle);
    commit_copies();
    for (int i = int(threadIdx.x); i < n; i += int(blockDim.x))
        divisors[i] = mb_zdivisor_exact(s.pivot(L, i));
    await_copies<0>();
    if (s.alpha != 1 || (MAGMA_Z_IS_COMPLEX && s.conjugate))
        each_unknown(s.transposes_b, systems, at.rows,
                     [&](int j, int i) { x(i, j) = s.given(x(i, j)); });
    __syncthreads();
    substitute_in_shared<true>(
        ThreadGroup(blocks), x, s.unit,
        [&](int top, int k) { return triangle[runs_before(top) + k]; },
        [&](int k) { return divisors[k]; });
    each_unknown(s.transposes_b, systems, n,
                 [&](int j, int i) { X(j, i) = conj_if(s.conjugate, x(i, j)); });
}

} // namespace

bool mb_ztrsm_shared(mb_call *call, const mb_ztrsm_args *args)
{
    constexpr int ENOUGH_THREADS = 768;
    const Systems s(args);
    const mb_device *device = device_of(call);
    const int64_t members = mb_max(s.B.stack.count, call->chunk_members),
                  most = device->shared_bytes;
    // How many times a warp's worth of systems fills the card. Fewer blocks load the triangle less
    // often, but a large one leaves room for few, and halving it is then faster.
    const int64_t waves = mb_ceildiv(mb_ceildiv(s.rows, WARP) * members, device->multiprocessors),
                  parts = mb_ceildiv(s.rows, waves > 4 ? 2 * WARP : WARP),
                  largest = waves == 1                     ? 256
                            : s.rows < RUN                 ? 160
                            : waves <= 4 || sizeof(T) == 4 ? 128
                                                           : 112;
    if (s.A.n > largest)
        return false;
    const Layout at(s.A.n, mb_ceildiv(s.rows, parts));
    if (at.bytes > most)
        return false;
    const int64_t threads = mb_min(threads_to_fill(call, ENOUGH_THREADS, at.bytes, parts * members),
                                   at.width * (at.rows / RUN));
    const ThreadGroups blocks(mb_max(2 * WARP, mb_min(threads, MOST_THREADS)), parts);
    launch(ztrsm_shared_kernel,
           {.blocks = dim3(unsigned(parts), unsigned(s.B.stack.count)),
            .threads = unsigned(blocks.size),
            .shared_bytes = size_t(at.bytes),
            .most_shared_bytes = size_t(most)},
           call, s, blocks, at);
    return true;
}
