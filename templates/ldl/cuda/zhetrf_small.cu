// A small member takes LANES neighbouring lanes, each with whole rows of both triangles in
// registers. As in a panel, a swap only changes the rows' places. A pivot's row goes to the others
// through shared memory, and serves as its column too.
// @precisions normal z -> s d c
#include "ldl/cuda/zhetrf.cuh"

#include "cuda/thread_group.cuh"

namespace
{

using Real = magma_zreal_t;

constexpr int THREADS = 64;

template <int ORDER>
struct alignas(16) SharedRow {
    T at[ORDER];
    int index;
};

// All lanes of a warp call these together.
template <int ORDER, int LANES>
struct Member {
    static constexpr int ROWS = ORDER / LANES, NOWHERE = -1;

    const mb_zldl f; // of this member alone
    const int n;
    T a[ROWS][ORDER];
    int places[ROWS];
    Real scale;

    __device__ static int index(int r)
    {
        return Subwarp<LANES>::lane() + r * LANES;
    }

    __device__ void load()
    {
        mb_zheadroom_sizes sizes = {0, DBL_MAX};
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            const int i = index(r);
            places[r] = i < n ? i : NOWHERE;
#pragma unroll
            for (int j = 0; j < ORDER; j++)
                a[r][j] = max(i, j) < n ? *mb_zldl_at(f.uplo, &f.A, max(i, j), min(i, j)) : T{};
        }
        each_element([&](T &x, int i, int j) {
            x = real_if(f.hermitian && i == j, conj_if(f.hermitian && i < j, x));
            sizes = mb_zheadroom_joined(sizes, mb_zheadroom_sizes_of(x));
        });
        scale = mb_zldl_scale(joined_sizes(LANES, sizes), n);
        if (scale != 1)
            each_element([&](T &x, int, int) { x = mb_zheadroom_times(x, scale); });
    }

    template <class Visit>
    __device__ void each_element(Visit visit)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
#pragma unroll
            for (int j = 0; j < ORDER; j++)
                visit(a[r][j], index(r), j);
    }

    // Shares the row at a place, and gives each row its element in that column.
    __device__ void look_at(int place, SharedRow<ORDER> &row, T (&column)[ROWS]) const
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (places[r] == place) {
                row.index = index(r);
#pragma unroll
                for (int j = 0; j < ORDER; j++)
                    row.at[j] = a[r][j];
            }
        __syncwarp();
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            column[r] =
                real_if(f.hermitian && places[r] == place, conj_if(f.hermitian, row.at[index(r)]));
    }

    // The place of the largest element below place k, or k for none.
    __device__ int search(const T (&column)[ROWS], int k) const
    {
        const auto larger = [](uint64_t x, uint64_t y) { return x > y ? x : y; };
        uint64_t key = 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            key = larger(key, places[r] > k ? mb_zldl_key(f.uplo, column[r], places[r]) : 0);
        key = LANES == WARP ? largest_key(key) : combine_lanes(LANES, key, larger);
        return key ? mb_zldl_row_of(f.uplo, key) : k;
    }

    // Of the elements below place k, apart from that at p.
    __device__ Real largest_size(const T (&column)[ROWS], int k, int p) const
    {
        Real size = 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            size = fmax(size, places[r] > k && places[r] != p ? abs1(column[r]) : 0);
        return combine_lanes(LANES, size, Larger{});
    }

    // Stores the column at place j, with L's elements from place `end` on, and takes it out of the
    // rest.
    __device__ void eliminate(int j, int end, const T (&column)[ROWS], const T (&l)[ROWS],
                              const SharedRow<ORDER> &row)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (places[r] >= j)
                *mb_zldl_at(f.uplo, &f.A, places[r], j) =
                    places[r] >= end ? l[r] : mb_zldl_unscaled(column[r], scale);
#pragma unroll
        for (int c = 0; c < ORDER; c++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                a[r][c] = multiply_add(-l[r], row.at[c], a[r][c]);
    }

    // Returns the order of the pivot at place k.
    __device__ int take_pivot(int k, SharedRow<ORDER> (&rows)[2], magma_int_t *info)
    {
        T first[ROWS], other[ROWS], l[2][ROWS];
        look_at(k, rows[0], first);
        const int p = search(first, k);
        look_at(p, rows[1], other);
        const Real largest = largest_size(other, k, p);
        if (k >= n)
            return 0;
        const T d = mb_zldl_diagonal(f.hermitian, rows[0].at[rows[0].index]),
                above = rows[0].at[rows[1].index], b = conj_if(f.hermitian, above),
                c = mb_zldl_diagonal(f.hermitian, rows[1].at[rows[1].index]);
        const mb_zldl_choice choice = p == k || mb_zldl_is_large(d, b)
                                          ? MB_LDL_FIRST
                                          : mb_zldl_choose(d, b, c, from_real<T>(largest));
        const int order = choice == MB_LDL_BOTH ? 2 : 1, to = choice == MB_LDL_FIRST ? k : p;
        const T last = choice == MB_LDL_FIRST ? d : c;
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            places[r] = swapped(places[r], k + order - 1, to);
            first[r] = choice == MB_LDL_OTHER ? other[r] : first[r];
        }
        if (index(0) == 0)
            mb_zldl_record(&f, 0, k, order, to, last, info);
        if (order == 1) {
            const mb_zdivisor divisor = mb_zdivisor_of_pivot(last);
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                l[0][r] = mb_zdivisor_apply(first[r], divisor);
        } else {
            const mb_zldl_block block = mb_zldl_block_of(d, b, above, c);
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                T x[2] = {first[r], other[r]};
                mb_zldl_divide(&block, x);
                l[0][r] = x[0];
                l[1][r] = x[1];
            }
            eliminate(k + 1, k + 2, other, l[1], rows[1]);
        }
        eliminate(k, k + order, first, l[0], rows[choice == MB_LDL_OTHER]);
        return order;
    }
};

template <int ORDER, int LANES>
__global__ __launch_bounds__(THREADS,
                             sizeof(T) == 4 ? 16 : 0) void zhetrf_small_kernel(mb_zldl f,
                                                                               magma_int_t *info)
{
    using Group = Subwarp<LANES>;
    __shared__ SharedRow<ORDER> rows[THREADS / LANES][2];
    const int64_t member = Group::member(f.A.stack);
    await_inputs();
    f.A = mb_zmatrix_alone(f.A, member);
    f.pivots = {mb_integers_member(f.pivots, member), f.A.stack};
    Member<ORDER, LANES> a = {f, member == Group::index() ? int(f.A.n) : 0};
    a.load();
    for (int k = 0; __any_sync(ALL_LANES, k < a.n); __syncwarp())
        k += a.take_pivot(k, rows[threadIdx.x / LANES], info + member);
}

template <int ORDER, int LANES>
void run(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    launch(zhetrf_small_kernel<ORDER, LANES>, Subwarp<LANES>::grid(f->A.stack.count, THREADS), call,
           *f, info);
}

} // namespace

bool mb_zhetrf_small_cuda(mb_call *call, const mb_zldl *f, magma_int_t *info)
{
    const int64_t n = f->A.n;
    if (n > WARP)
        return false;
    constexpr int LANES_OF_16 = sizeof(T) == 16 ? 16 : 8;
    (n <= 8 ? run<8, 4> : n <= 16 ? run<16, LANES_OF_16> : run<WARP, WARP>)(call, f, info);
    return true;
}
