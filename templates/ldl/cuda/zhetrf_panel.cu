// A team takes a member's panel. Its blocks have neighbouring rows, and keep their L in shared
// memory if it fits.
// @precisions normal z -> s d c
#include "ldl/zhetrf_panel.h"

#include "cuda/team_reduce.cuh"

static constexpr int THREADS = 256, USUAL_ROWS = 128;

MB_GROUP_CODE void wait_for_block()
{
    __syncthreads();
}

MB_GROUP_CODE uint64_t largest_key(mb_zhetrf_state *s, uint64_t key)
{
    __shared__ uint64_t of_warps[THREADS / WARP], of_team;
    const auto larger = [](uint64_t a, uint64_t b) { return a > b ? a : b; };
    Team &team = *static_cast<Team *>(s->team);
    key = combine_lanes(WARP, key, larger);
    if (threadIdx.x % WARP == 0)
        of_warps[threadIdx.x / WARP] = key;
    if (team.size > 1)
        __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        for (const uint64_t other : of_warps)
            key = larger(key, other);
        of_team = key;
    }
    combine_in_team<THREADS>(team, int(blockIdx.x), &of_team, 1, larger);
    if (team.size > 1)
        __threadfence();
    return of_team;
}

MB_GROUP_CODE magmaDoubleComplex read_slot(const mb_zhetrf_state *s, int slot, int row)
{
    return __ldcg(s->slots.data + row + slot * s->slots.ld);
}

MB_GROUP_CODE void form_column(mb_zhetrf_state *s, int number, mb_zelement *column)
{
    const int k = s->start + s->count, l = int(threadIdx.x);
    const auto of_a = [&](int i) {
        return i < s->end && s->places[i] >= k ? element_of_a(s, i, number) : MAGMA_Z_ZERO;
    };
    magmaDoubleComplex sum = of_a(s->top);
    if (l < s->count)
        s->history->of_w[l] =
            -conj_if(s->args->f.hermitian, read_slot(s, s->history->slot[l], number));
    __syncthreads();
    for (int i = s->top; i < s->end; i += THREADS, sum = of_a(i)) {
#pragma unroll 8
        for (int j = 0; j < s->count; j++)
            sum = multiply_add(s->L[i + j * s->ldl], s->history->of_w[j], sum);
        column[i] = sum;
    }
}

// blockIdx.y is the member.
static __global__
__launch_bounds__(THREADS) void zhetrf_panel_kernel(const __grid_constant__ mb_zhetrf_panel p,
                                                    Team team, int rows, bool is_shared)
{
    __shared__ mb_zhetrf_history history;
    const int top = int(blockIdx.x) * rows;
    await_inputs();
    mb_zhetrf_state s = state_of(&p, blockIdx.y, &history);
    int *const next = s.places + p.f.A.n;
    team.messages += team.size > 1 ? blockIdx.y * Team::message_count(team.size, 1) : 0;
    s.team = &team;
    s.leads_block = threadIdx.x == 0;
    s.leads_team = s.leads_block && blockIdx.x == 0;
    s.top = top + int(threadIdx.x);
    s.end = min(top + rows, int(s.A.n));
    s.stride = THREADS;
    if (is_shared) {
        magmaDoubleComplex *const shared = dynamic_shared<magmaDoubleComplex>();
        s.L = shared - top;
        s.ldl = rows;
        s.places = reinterpret_cast<int *>(shared + rows * p.L.n) - top;
    }
    factor_panel(&s, next);
}

void mb_zhetrf_panel_cuda(mb_call *call, const mb_zhetrf_panel *p, mb_sync_buffer *sync)
{
    const mb_device *device = device_of(call);
    if (p->first == 0)
        sync->data = mb_scratch_zeroed(call, Team::message_count(device->multiprocessors, 1),
                                       sizeof(Message));
    const int64_t m = p->work.m, members = p->f.A.stack.count,
                  wanted = m <= THREADS ? 1 : mb_ceildiv(m, USUAL_ROWS),
                  size = mb_max(1, mb_min(wanted, device->multiprocessors / members)),
                  rows = mb_ceildiv(m, size);
    const size_t bytes = rows * (p->L.n * sizeof *p->L.data + sizeof(int)),
                 most = device->shared_bytes - 2 * sizeof(mb_zhetrf_history);
    launch_team(zhetrf_panel_kernel,
                {.blocks = dim3(unsigned(size), unsigned(members)),
                 .threads = THREADS,
                 .shared_bytes = bytes <= most ? bytes : 0,
                 .most_shared_bytes = most},
                int(size), call, *p, next_team(sync, int(size), 2 * p->width + 1), int(rows),
                bytes <= most);
}
