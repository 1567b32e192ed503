// All that a panel of the tridiagonal reduction does between one symv and the next.
// @precisions normal z -> s d c
#include "cuda/finish.cuh"
#include "cuda/reduce.cuh"
#include "eigen/cuda/zhetrd_step.cuh"
#include "tuning.h"

namespace
{

constexpr int HEIGHT = 64, THREADS_PER_ROW = THREADS / HEIGHT,
              MOST_COLUMNS = 2 * MB_HETRD_MOST_PAIRS;

// The blocks of a team take turns at runs of HEIGHT rows, and a block's first threads have one row
// of each run. For a product with the panel, the others join them and share out its columns.
//
// With P for the panel's finished columns, and ~ for the swap of each v with its w, the matrix is
// by now A - P ~P^H. So the symv's A v lacks P ~(P^H v), and column k lacks P ~(row k of P)^H. One
// pass over P gives both. The P^H v of the new v is left as one partial sum for each block, which
// the next launch adds up.
class Column
{
  public:
    __device__ Column(const mb_zhetrd_args &a, const mb_zhetrd_panel &panel, int pair, T *shares,
                      Team team)
        : a(a), panel(panel), pair(pair), shares(shares), k(panel.first + pair), team(team)
    {
    }

    __device__ void run()
    {
        if (pair > 0)
            finish_w();
        else
            each_row(k, [&](int64_t i) { at(i, 0) = *mb_zhetrd_element(&a, i, k); });
        if (pair < panel.pairs) {
            make_v();
            leave_shares();
        }
    }

  private:
    const mb_zhetrd_args &a;
    const mb_zhetrd_panel &panel;
    const int pair;
    T *const shares;
    const int64_t k;
    Team team;
    const int thread = int(threadIdx.x);
    const Real least = least_sum(a);

    __device__ T &at(int64_t i, int column) const
    {
        return panel.columns.data[mb_zhetrd_place(&a, i) + column * panel.columns.ld];
    }

    template <class Visit>
    __device__ void each_run(Visit visit) const
    {
#pragma unroll 1
        for (int64_t top = panel.first + int64_t(blockIdx.x) * HEIGHT; top < a.n;
             top += int64_t(team.size) * HEIGHT)
            visit(top);
    }

    template <class Visit>
    __device__ void each_row(int64_t from, Visit visit) const
    {
        each_run([&](int64_t top) {
            if (const int64_t i = top + thread; thread < HEIGHT && i >= from && i < a.n)
                visit(i);
        });
    }

    // What each of P's columns is multiplied by, for A v and for column k.
    struct Factors {
        T product, column;
    };

    __device__ void gather_factors(Factors *factors, int columns) const
    {
        int span = WARP;
        while (span < columns)
            span *= 2;
        const int c = thread % span;
        const T in_row = thread < columns ? at(k, c) : T{};
        T sum[] = {add_terms(0, c < columns ? team.size - 1 : -1, thread / span, THREADS / span,
                             [&](int block) { return shares[block * 2 * panel.pairs + c]; })};
        sum_threads<THREADS>(sum, span, THREADS);
        if (thread < columns)
            factors[c ^ 1] = {sum[0], conj(in_row)};
        __syncthreads();
    }

    // Also brings column k up to date, in the place of its v.
    __device__ void finish_w()
    {
        constexpr int BATCH = 8;
        __shared__ Factors factors[MOST_COLUMNS];
        const int columns = 2 * (pair - 1), v = columns, w = v + 1, x = v + 2;
        const bool has_column = pair < panel.pairs;
        Correction correction(a.tau[mb_zhetrd_step_place(&a, k - 1)]);
        gather_factors(factors, columns);
        each_run([&](int64_t top) {
            const int64_t i = top + thread % HEIGHT;
            const bool exists = i >= k && i < a.n, owns = exists && thread < HEIGHT;
            const T v_i = owns ? at(i, v) : T{};
            T sums[] = {owns ? at(i, w) : T{}, owns ? *mb_zhetrd_element(&a, i, k) : T{}};
            for (int first = thread / HEIGHT; exists && first < columns;
                 first += BATCH * THREADS_PER_ROW) {
                T elements[BATCH];
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    elements[b] = at(i, min(first + b * THREADS_PER_ROW, columns - 1));
#pragma unroll
                for (int b = 0; b < BATCH; b++)
                    if (const int c = first + b * THREADS_PER_ROW; c < columns) {
                        sums[0] = multiply_add(-elements[b], factors[c].product, sums[0]);
                        sums[1] = multiply_add(-elements[b], factors[c].column, sums[1]);
                    }
            }
            sum_threads<THREADS>(sums, HEIGHT, THREADS);
            if (owns)
                at(i, w) = correction.add_row(v_i, sums[0], i == k);
            if (owns && has_column)
                at(i, x) = sums[1];
        });
        correction.share(team);
        each_row(k, [&](int64_t i) {
            const T v_i = at(i, v), w_i = correction.w(v_i, at(i, w));
            if (has_column)
                at(i, x) = correction.updated(at(i, x), v_i, w_i);
            at(i, w) = w_i;
        });
    }

    __device__ void make_v()
    {
        const int x = 2 * pair;
        const Step step(k, least, team, [&](auto visit) {
            each_row(k + 1, [&](int64_t i) { visit(i, at(i, x)); });
        });
        each_row(k, [&](int64_t i) {
            if (i == k)
                store_diagonal(a, k, at(i, x));
            else
                step.store(a, i, at(i, x) = step.v(i, at(i, x)));
        });
    }

    // A warp takes every WARPS-th column. All blocks have added up the old shares by now.
    __device__ void leave_shares() const
    {
        constexpr int BATCH = 4;
        const int lane = thread % WARP, columns = 2 * pair;
        __syncthreads();
        for (int first = thread / WARP; first < columns; first += BATCH * WARPS) {
            T sums[BATCH] = {};
            each_run([&](int64_t top) {
#pragma unroll
                for (int row = lane; row < lane + HEIGHT; row += WARP) {
                    const int64_t i = top + row;
                    if (i <= k || i >= a.n)
                        continue;
                    const T v = at(i, columns);
#pragma unroll
                    for (int b = 0; b < BATCH; b++)
                        sums[b] = multiply_add(conj(at(i, min(first + b * WARPS, columns - 1))), v,
                                               sums[b]);
                }
            });
            const T sum = sum_lanes_transposed(sums);
            if (const int c = first + lane / (WARP / BATCH) * WARPS;
                lane % (WARP / BATCH) == 0 && c < columns)
                shares[int(blockIdx.x) * 2 * panel.pairs + c] = sum;
        }
    }
};

__global__ __launch_bounds__(THREADS, 1) void zhetrd_panel_kernel(const mb_zhetrd_args a,
                                                                  const mb_zhetrd_panel panel,
                                                                  int pair, T *shares, Team team)
{
    await_inputs();
    Column(a, panel, pair, shares, team).run();
}

// The blocks that share this many rows of a panel.
int team_size(const mb_call *call, int64_t rows)
{
    const mb_device *device = device_of(call);
    return int(mb_min(mb_ceildiv(rows, HEIGHT),
                      mb_min(device->multiprocessors, mb_tuned(MB_HETRD_BLOCKS, device->arch))));
}

} // namespace

void mb_zhetrd_plan_cuda(mb_call *call, const mb_zhetrd_args *a, mb_zhetrd_plan *plan)
{
    if (a->count > 1) {
        mb_zhetrd_stack_plan_cuda(call, a, plan);
        return;
    }
    mb_zhetrd_plan_tail(call, a, plan);
    plan->pairs = int(mb_min(mb_tuned(MB_HETRD_PANEL, device_of(call)->arch), MB_HETRD_MOST_PAIRS));
    if (plan->tail == a->n)
        return;
    const int blocks = team_size(call, a->n);
    plan->panel_sync = sync_scratch(call, Team::message_count(blocks, SumAndPivot<Step>::MESSAGES));
    plan->shares = scratch<T>(call, int64_t(2) * plan->pairs * blocks);
}

void mb_zhetrd_step_cuda(mb_call *call, const mb_zhetrd_args *args, const mb_zhetrd_panel *panel,
                         int pair, mb_zhetrd_plan *plan)
{
    const int blocks = team_size(call, args->n - panel->first);
    launch_team(zhetrd_panel_kernel, {unsigned(blocks), THREADS}, blocks, call, *args, *panel, pair,
                plan->shares, next_team(&plan->panel_sync, blocks, 1 + Step::MOST_ROUNDS));
}
