// Keeps Python objects alive for as long as a CUDA graph.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "cuda/graph_memory.h"

// CUDA reports a graph's end on a thread of its own, which must not run Python.
struct Abandoned {
    std::mutex lock;
    std::vector<PyObject *> objects;

    // It is never destroyed, since that thread may outlive the interpreter.
    static Abandoned &all()
    {
        static auto *const instance = new Abandoned;
        return *instance;
    }

    static void add(void *object)
    {
        const std::lock_guard<std::mutex> locked(all().lock);
        all().objects.push_back(static_cast<PyObject *>(object));
    }
};

// The stream is being captured.
inline void keep_for_graph([[maybe_unused]] uintptr_t stream,
                           [[maybe_unused]] nanobind::object object)
{
#ifdef MAGMA_HAVE_CUDA
    // NOLINTNEXTLINE(performance-no-int-to-ptr): array libraries give streams as integers
    const auto handle = reinterpret_cast<cudaStream_t>(stream);
    mb_graph_call_at_end(handle, Abandoned::add, object.release().ptr());
#endif
}

// Lets go of what was kept for graphs that are gone.
inline void release_after_graphs()
{
    std::vector<PyObject *> objects;
    {
        const std::lock_guard<std::mutex> locked(Abandoned::all().lock);
        objects.swap(Abandoned::all().objects);
    }
    for (PyObject *object : objects)
        Py_DECREF(object);
}
