// Solves and inverses for a stack of small LU factorizations, in one launch.
// @precisions normal z -> s d c
#include "lu/zlu.h"

#include "common/zdivisor.h"
#include "cuda/crew.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;

struct Solves {
    mb_zmatrix A, B;
    mb_integers pivots;
    magma_int_t *info;
    bool transposed, conjugate;
};

// One row of a member's A, and of its B from column `left` on: what a thread moves to and from
// memory.
struct Row {
    const Solves &s;
    const int64_t member, left;
    const int row, n = int(s.A.n);
    const bool exists;
    const T *const factors = mb_zmatrix_member(s.A, member);
    T *const columns = mb_zmatrix_member(s.B, member) + left * s.B.ld;
    int origin = row; // the row of A that the swaps brought to this one

    __device__ Row(const Solves &s, int64_t member, int64_t left, int row, bool member_exists)
        : s(s), member(member), left(left), row(row), exists(member_exists && row < n)
    {
    }

    __device__ int partner() const
    {
        const magma_int_t pivot = exists ? mb_integers_member(s.pivots, member)[row] : 0;
        return pivot >= 1 && pivot <= n ? int(pivot) - 1 : row;
    }

    template <class Partner>
    __device__ void find_origin(Partner partner_of)
    {
        for (int k = n - 1; k >= 0; k--) {
            const int p = partner_of(k);
            origin = origin == k ? p : origin == p ? k : origin;
        }
    }

    // Element k of this row of A, or with `transposed` of this column.
    __device__ T factor(int k, bool transposed) const
    {
        const int64_t place = transposed ? k + row * s.A.ld : row + k * s.A.ld;
        return exists && k < n ? conj_if(s.conjugate, factors[place]) : T{};
    }

    __device__ T diagonal() const
    {
        return exists ? factor(row, false) : from_real<T>(1);
    }

    __device__ T load(int j) const
    {
        if (s.info)
            return from_real<T>(origin == left + j ? 1 : 0);
        return exists && left + j < s.B.n ? columns[(s.transposed ? row : origin) + j * s.B.ld]
                                          : T{};
    }

    __device__ void store(int j, T x) const
    {
        if (exists && left + j < s.B.n)
            columns[(s.transposed ? origin : row) + j * s.B.ld] = x;
    }

    __device__ void set_info(int first_zero) const
    {
        if (exists && row == 0 && left == 0)
            s.info[member] = first_zero < n ? first_zero + 1 : 0;
    }
};

constexpr int THREADS = 128, WIDE = 4;

// For few columns. ORDER neighbouring lanes take WIDTH of them. Each has a row of those and of
// op(A) in registers, and passes its unknowns on by shuffles.
template <int ORDER, int WIDTH>
__global__ __launch_bounds__(THREADS) void zgetrs_rows_kernel(const Solves s, int64_t parts)
{
    const int64_t item = grid_thread() / ORDER, member = mb_min(item / parts, s.B.stack.count - 1);
    const int row = int(threadIdx.x) % ORDER, first = int(threadIdx.x) % WARP - row, n = int(s.A.n);
    await_inputs();
    Row own(s, member, item % parts * WIDTH, row, member == item / parts);
    T a[ORDER], x[WIDTH];
#pragma unroll
    for (int k = 0; k < ORDER; k++)
        a[k] = own.factor(k, s.transposed);
    const T diagonal = own.diagonal();
    const mb_zdivisor divisor = mb_zdivisor_exact(diagonal);
    const int partner = own.partner();
    own.find_origin([&](int k) { return __shfl_sync(ALL_LANES, partner, first + k); });
#pragma unroll
    for (int j = 0; j < WIDTH; j++)
        x[j] = own.load(j);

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
        own.store(j, x[j]);
    if (s.info)
        own.set_info(
            combine_run(ORDER, diagonal == 0 ? row : n, [](int i, int j) { return min(i, j); }));
}

template <int ORDER>
void run_rows(mb_call *call, const Solves &s)
{
    const int64_t parts = mb_ceildiv(s.B.n, WIDE);
    launch(s.B.n == 1 ? zgetrs_rows_kernel<ORDER, 1> : zgetrs_rows_kernel<ORDER, WIDE>,
           {unsigned(mb_ceildiv(s.B.stack.count * parts * ORDER, THREADS)), THREADS}, call, s,
           parts);
}

// The unknowns that a thread finds at a time, or the rows of a column of op(A) that go with them.
constexpr int RUN = 8;
struct alignas(16) Run {
    T element[RUN];
};

// A crew's part of shared memory. The padding spreads transposed accesses over the banks.
struct Layout {
    int rows, a_ld, x_ld;
    size_t x, divisors, partners, bytes;

    Layout(int64_t n, int width)
        : rows(int(mb_roundup(n, RUN))), a_ld(rows + 16 / int(sizeof(T))), x_ld(width | 1),
          x(sizeof(T) * a_ld * n), divisors(x + sizeof(T) * x_ld * rows),
          partners(divisors + sizeof(mb_zdivisor) * rows), bytes(partners + sizeof(int) * rows)
    {
    }
};

// One triangle of op(A), for the thread's column x.
template <bool FORWARD>
__device__ void substitute(const T *a, T *x, const mb_zdivisor *divisors, int n, const Layout &at)
{
    for (int done = 0; done < n; done += RUN) {
        const int top = FORWARD ? done : at.rows - RUN - done;
        const auto column = [&](int k) {
            return *reinterpret_cast<const Run *>(a + k * at.a_ld + top);
        };
        T y[RUN];
#pragma unroll
        for (int i = 0; i < RUN; i++)
            y[i] = x[(top + i) * at.x_ld];
#pragma unroll 4
        for (int step = 0; step < (FORWARD ? top : n - top - RUN); step++) {
            const int k = FORWARD ? step : n - 1 - step;
            const T found = x[k * at.x_ld];
            const Run factors = column(k);
#pragma unroll
            for (int i = 0; i < RUN; i++)
                y[i] = multiply_add(-found, factors.element[i], y[i]);
        }
#pragma unroll
        for (int step = 0; step < RUN; step++) {
            const int k = FORWARD ? step : RUN - 1 - step;
            if (top + k >= n)
                continue;
            const Run factors = column(top + k);
            if (divisors)
                y[k] = mb_zdivisor_apply(y[k], divisors[top + k]);
#pragma unroll
            for (int i = 0; i < RUN; i++)
                if (FORWARD ? i > k : i < k)
                    y[i] = multiply_add(-y[k], factors.element[i], y[i]);
        }
#pragma unroll
        for (int i = 0; i < RUN; i++)
            x[(top + i) * at.x_ld] = y[i];
    }
}

// For many columns. A crew has op(A) and `width` of them in shared memory, and each of its threads
// solves for a whole one.
__global__ __launch_bounds__(Crews::SHARED_BLOCK) void zgetrs_columns_kernel(
    const Solves s, const Crews crews, const Layout at, int64_t parts, int width)
{
    const Crew crew(crews);
    const int row = crew.thread, n = int(s.A.n);
    char *const memory = reinterpret_cast<char *>(dynamic_shared<Run>()) + crew.place * at.bytes;
    T *const a = reinterpret_cast<T *>(memory), *const x = reinterpret_cast<T *>(memory + at.x);
    auto *const divisors = reinterpret_cast<mb_zdivisor *>(memory + at.divisors);
    int *const partners = reinterpret_cast<int *>(memory + at.partners);
    await_inputs();
    Row own(s, crew.member / parts, crew.member % parts * width, row, crew.exists);
    if (row < n) {
        partners[row] = own.partner();
        divisors[row] = mb_zdivisor_exact(own.diagonal());
#pragma unroll 16
        for (int k = 0; k < n; k++)
            a[s.transposed ? k + row * at.a_ld : row + k * at.a_ld] = own.factor(k, false);
    } else if (row < at.rows) {
        for (int k = 0; k < n; k++)
            a[row + k * at.a_ld] = T{};
    }
    crew.sync();
    own.find_origin([&](int k) { return partners[k]; });
    if (row < at.rows)
#pragma unroll 16
        for (int j = 0; j < width; j++)
            x[row * at.x_ld + j] = own.load(j);
    crew.sync();
    if (crew.thread < width) {
        substitute<true>(a, x + crew.thread, s.transposed ? divisors : nullptr, n, at);
        substitute<false>(a, x + crew.thread, s.transposed ? nullptr : divisors, n, at);
    }
    crew.sync();
    if (row < n)
#pragma unroll 8
        for (int j = 0; j < width; j++)
            own.store(j, x[row * at.x_ld + j]);
    if (s.info) {
        int first_zero = n;
        for (int k = n - 1; k >= 0; k--)
            first_zero = a[k * (at.a_ld + 1)] == 0 ? k : first_zero;
        own.set_info(first_zero);
    }
}

struct Columns {
    int64_t parts;
    int width;
    Crews crews;
    Layout at;

    explicit Columns(mb_zmatrix B)
        : parts(mb_ceildiv(B.n, Crews(B.m, 1).size)), width(int(mb_ceildiv(B.n, parts))),
          crews(B.m, B.stack.count * parts), at(B.m, width)
    {
    }

    size_t shared_bytes() const
    {
        return at.bytes * crews.in_block();
    }
};

// A thread is slow to solve for a whole column, so there must be enough columns to fill the card,
// and room for two blocks on each multiprocessor.
bool suits_columns(mb_call *call, mb_zmatrix B)
{
    const int64_t all =
        (MAGMA_Z_IS_COMPLEX ? 2 : 1) * B.n * mb_max(B.stack.count, call->chunk_members);
    return !call->status && B.m > RUN && B.m <= Crews::SHARED_BLOCK &&
           B.n > (B.m > WARP ? WARP / 2 : WIDE) &&
           all > mb_tuned(MB_GETRS_COLUMNS, mb_call_arch(call)) &&
           2 * Columns(B).shared_bytes() <= size_t(device_of(call)->shared_bytes);
}

} // namespace

bool mb_zgetrs_is_small(mb_call *call, mb_zmatrix B)
{
    return B.stack.count > 1 && (B.m <= MB_GETRS_SMALL || suits_columns(call, B));
}

void mb_zgetrs_small_cuda(mb_call *call, magma_trans_t trans, mb_zmatrix A, mb_integers pivots,
                          mb_zmatrix B, magma_int_t *info)
{
    const Solves s = {A, B, pivots, info, mb_transposes(trans), mb_conjugates(trans)};
    if (suits_columns(call, B)) {
        const Columns c(B);
        Grid grid = c.crews.grid(c.shared_bytes());
        grid.most_shared_bytes = device_of(call)->shared_bytes / 2;
        return launch(zgetrs_columns_kernel, grid, call, s, c.crews, c.at, c.parts, c.width);
    }
    (A.n <= 4    ? run_rows<4>
     : A.n <= 8  ? run_rows<8>
     : A.n <= 16 ? run_rows<16>
                 : run_rows<MB_GETRS_SMALL>)(call, s);
}
