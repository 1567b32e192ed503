// magmablas._core: the extension behind the package. _core.pyi has its types.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/complex.h>
#include <nanobind/stl/vector.h>

#include "aten.h"
#include "copy.h"
#include "graphs.h"
#include "ldl.h"
#include "routines.h"
#include "schur.h"
#include "solvers.h"
#include "svd.h"
#include "xla.h"

extern "C" {
#include "host/openblas.h"
}

namespace nb = nanobind;

NB_MODULE(_core, module)
{
    // A daemon thread's queues outlive the interpreter, which is no reason to print.
    nb::set_leak_warnings(false);
    catch_failures(module);
    const nb::call_guard<nb::gil_scoped_release> unlocked;

    module.attr("version") = MAGMABLAS_VERSION;
    module.attr("integer") = sizeof(magma_int_t) == 8 ? "int64" : "int32";
    module.attr("architectures") = MAGMABLAS_ARCHITECTURES;
#ifdef MAGMA_HAVE_CUDA
    module.attr("cuda") = CUDART_VERSION;
#else
    module.attr("cuda") = 0;
#endif
    module.def("blas", [] { return openblas_get_config ? openblas_get_config() : ""; });
    module.attr("xla_handlers") = xla_handlers();
    module.def("gpu_obstacle", [] {
        const char *obstacle = gpu_obstacle();
        return obstacle ? obstacle : "";
    });

    module.def("keep_for_graph", keep_for_graph);
    module.def("release_after_graphs", release_after_graphs);

    const nb::class_<Queue> base(module, "AnyQueue");
    nb::class_<QueueOwner, Queue>(module, "Queue")
        .def(nb::init<>())
        .def(nb::init<int, uintptr_t, nb::object>())
        // So that it can stand for a scope that has nothing to prepare.
        .def("__enter__", [](nb::object self) { return self; })
        .def("__exit__", [](nb::handle, const nb::args &) {});
    nb::class_<View>(module, "View")
        .def(nb::init<View::Array, bool>())
        .def_ro("usable", &View::usable)
        .def_ro("row_major", &View::row_major)
        .def("overlaps", &View::overlaps);

    add_aten(module);

    module.def("symv", symv, unlocked);
    module.def("gemv", gemv, unlocked);
    module.def("gemv_pair", gemv_pair, unlocked);
    module.def("gemm", gemm, unlocked);
    module.def("symm", symm, unlocked);
    module.def("syr2k", syr2k, unlocked);
    module.def("larf", larf, unlocked);
    module.def("hetrd", hetrd, unlocked);
    module.def("unmtr", unmtr, unlocked);

    module.def("copy", copy, unlocked);
    module.def("heevd", heevd, unlocked);
    module.def("heevdx", heevdx, unlocked);
    module.def("geev", geev, unlocked);
    module.attr("largest_geev") = LARGEST_GEEV;
    module.def("gesvd", gesvd, unlocked);
    module.def("polar", polar, unlocked);
    module.def("gelsd", gelsd, unlocked);
    module.def("geqrf", geqrf, unlocked);
    module.def("geqp3", geqp3, unlocked);
    module.def("qr", qr, unlocked);
    module.def("trsm", trsm, unlocked);
    module.def("potrf", potrf, unlocked);
    module.def("potrs", potrs, unlocked);
    module.def("getrf", getrf, unlocked);
    module.def("ldl", ldl, unlocked);
    module.def("inertia", inertia, unlocked);
    module.def("flag_unless_finite", flag_unless_finite, unlocked);
    module.def("first_zero", first_zero, unlocked);
    module.def("getrs", getrs, unlocked);
    module.def("gesv", gesv, unlocked);
    module.def("gesv_again", gesv_again, unlocked);
    module.def("gesv_integers", mb_zgesv_integers);
}
