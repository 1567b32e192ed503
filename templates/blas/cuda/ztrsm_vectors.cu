// @precisions normal z -> s d c
#include "blas/cuda/ztrsm.cuh"

#include "cuda/message.cuh"

namespace
{

constexpr int WARPS = 4, THREADS = WARPS * WARP;

// An unknown on its way to the blocks that need it. Its messages tell whether it has arrived.
struct Unknown {
    static constexpr int PARTS = (sizeof(T) + 7) / 8;
    using Part = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

    Message messages[PARTS];

    __device__ void send(T x)
    {
        Part parts[PARTS];
        memcpy(parts, &x, sizeof x);
#pragma unroll
        for (int p = 0; p < PARTS; p++)
            write_message(messages + p, parts[p], 1);
    }

    // All lanes of a warp wait together.
    __device__ T receive(bool is_urgent) const
    {
        Part parts[PARTS];
        while (true) {
            bool complete = true;
#pragma unroll
            for (int p = 0; p < PARTS; p++) {
                const Message message = read_message(messages + p);
                complete &= has_arrived(message, 1);
                parts[p] = value_of<Part>(message);
            }
            if (warp_is_done(complete))
                break;
            if (!is_urgent)
                __nanosleep(300);
        }
        T x;
        memcpy(&x, parts, sizeof x);
        return x;
    }
};

// A warp's tile of 32 columns in registers, so that it is loaded while its unknowns are awaited.
// The lanes go along whichever side is contiguous.
template <bool TRANSPOSED>
struct WarpTile {
    T a[WARP];

    __device__ void load(const Strided<T> &tile)
    {
        const int lane = int(threadIdx.x) % WARP, last = int(tile.m) - 1;
        const uint64_t policy = evict_normal_policy();
        const T *from = TRANSPOSED ? &tile(0, lane) : &tile(min(lane, last), 0);
#pragma unroll
        for (int k = 0; k < WARP; k++) {
            a[k] = load_once(from, policy);
            from += !TRANSPOSED ? tile.across : k < last ? tile.down : 0;
        }
    }

    // Row `lane` times the unknowns, of which each lane gives one. This uses the tile up.
    __device__ T times(T known)
    {
        if constexpr (TRANSPOSED) {
#pragma unroll
            for (T &element : a)
                element = multiply_add(element, known, T{});
            return sum_lanes_transposed(a);
        } else {
            T sums[4] = {};
#pragma unroll
            for (int k = 0; k < WARP; k++)
                sums[k % 4] = multiply_add(a[k], shuffle(known, k), sums[k % 4]);
            return (sums[0] + sums[1]) + (sums[2] + sums[3]);
        }
    }
};

// A warp finds 32 unknowns of one system, a lane each. It subtracts the earlier ones as they
// arrive: through shared memory from the warps of its own block, and from other blocks through
// `sent`. Without that, a system is one block.
template <bool TRANSPOSED>
__global__ __launch_bounds__(THREADS) void ztrsm_vectors_kernel(const Systems s, int *started,
                                                                Unknown *sent)
{
    __shared__ T near[THREADS];
    __shared__ T triangles[WARPS][WARP * (WARP - 1) / 2 + 1];
    const int lane = int(threadIdx.x) % WARP, warp = shuffle(int(threadIdx.x) / WARP, 0);
    await_inputs();
    const int64_t order = sent ? starting_order(started) : blockIdx.x,
                  systems = s.rows * s.B.stack.count, system = order % systems;
    const Strided<T> L = s.triangle(system / s.rows), X = s.unknowns(system / s.rows);
    const int64_t first = order / systems * THREADS, top = first + warp * WARP, i = top + lane;
    Unknown *const far = sent + system * L.n;
    const bool exists = i < L.n, has_rows = top < L.n;

    T *const triangle = triangles[warp] + lane;
    const auto packed = [=](int j) -> T & { return triangle[j * (2 * WARP - 3 - j) / 2]; };
    T x = exists ? X(system % s.rows, i) : T{}, row[WARP - 1];
    const T pivot = s.pivot(L, i);
#pragma unroll
    for (int j = 0; j < WARP - 1; j++)
        row[j] = exists && j < lane ? L(i, top + j) : T{};
#pragma unroll
    for (int j = 0; j < WARP - 1; j++)
        if (j < lane)
            packed(j) = row[j];
    __syncwarp();
    const mb_zdivisor divisor = mb_zdivisor_exact(pivot);
    x = s.given(x);

    for (int64_t left = 0; left < first && has_rows; left += WARP) {
        WarpTile<TRANSPOSED> tile;
        tile.load(L.tile(top, left));
        x = x - tile.times(far[left + lane].receive(first - left <= THREADS));
    }
#pragma unroll 1
    for (int turn = 0; turn < WARPS && first + turn * WARP < L.n; turn++) {
        if (warp == turn) {
            near[threadIdx.x] = x = substitute<WARP - 1>(x, s.unit, divisor, 0, WARP, packed);
            if (exists && sent)
                far[i].send(x);
            if (exists)
                X(system % s.rows, i) = conj_if(s.conjugate, x);
        }
        const bool is_later = warp > turn && has_rows;
        WarpTile<TRANSPOSED> tile = {};
        if (is_later)
            tile.load(L.tile(top, first + turn * WARP));
        __syncthreads();
        if (is_later)
            x = x - tile.times(near[turn * WARP + lane]);
    }
}

} // namespace

void mb_ztrsm_vectors(mb_call *call, const mb_ztrsm_args *args)
{
    MB_SCOPE(call);
    const Systems s(args);
    const int64_t systems = s.rows * s.B.stack.count;
    // The count of the blocks that have started comes first, in cache lines of its own.
    void *const memory = s.A.n > THREADS
                             ? mb_scratch_zeroed(call, WARP + s.A.n * systems, sizeof(Unknown))
                             : nullptr;
    launch(s.transposes_a ? ztrsm_vectors_kernel<true> : ztrsm_vectors_kernel<false>,
           {unsigned(systems * mb_ceildiv(s.A.n, THREADS)), THREADS}, call, s,
           static_cast<int *>(memory), memory ? static_cast<Unknown *>(memory) + WARP : nullptr);
}
