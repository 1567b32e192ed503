// The non-symmetric eigenproblem and the Schur form, on the terms of solvers.h.
#pragma once

#include "schur/cschur.h"
#include "schur/dschur.h"
#include "schur/sschur.h"
#include "schur/zschur.h"
#include "solvers.h"

constexpr Size LARGEST_GEEV = MB_GEEV_LARGEST;

// The arguments of geev's entry, in any precision.
struct Eigenproblem {
    bool wants_form;
    Size n, count;
    uintptr_t A, w, wi, VL, VR, info;

    template <class Args, void (*solve)(mb_call *, const Args *)>
    static void run_as(const Eigenproblem &p, magma_queue_t queue)
    {
        using Matrix = decltype(Args::A);
        const auto vectors = [&](uintptr_t V) {
            return packed<Matrix>(V, V ? p.n : 0, V ? p.n : 0, p.count);
        };
        const mb_stack values = mb_strided(p.n, p.count);
        const Args args = {packed<Matrix>(p.A, p.n, p.n, p.count),
                           {{Address{p.w}, p.n, 1, values}, {Address{p.wi}, p.n, 1, values}},
                           p.wants_form,
                           {vectors(p.VL), vectors(p.VR)},
                           Address{p.info}};
        run_entry("geev", solve, args, queue);
    }
};

// If it `wants_form`, that replaces A, and VR has the Schur vectors. Otherwise A is only read. Only
// a real dtype uses `wi`. VL and VR may each be 0.
inline void geev(const Queue &queue, int dtype, bool wants_form, Size n, uintptr_t A, uintptr_t w,
                 uintptr_t wi, uintptr_t VL, uintptr_t VR, uintptr_t info, Size count)
{
    call(ENTRIES(Eigenproblem, geev, geev), dtype,
         Eigenproblem{wants_form, n, count, A, w, wi, VL, VR, info}, queue);
}
