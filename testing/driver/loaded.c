#include "driver/loaded.h"

#include <dlfcn.h>
#include <stdio.h>

any_routine *loaded_routine(const char *name)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    any_routine *routine = (any_routine *)dlsym(program, name);
    dlclose(program);
    return routine;
}

void print_loaded_versions(void)
{
    /* Looked up by name, so that a tester without cuSOLVER as a peer does not load it. */
    static const char *const libraries[][2] = {{"cuBLAS", "cublasGetProperty"},
                                               {"cuSOLVER", "cusolverGetProperty"}};
    int found = 0;
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        int (*const property)(int, int *) = (int (*)(int, int *))loaded_routine(libraries[i][1]);
        int major = 0, minor = 0, patch = 0;
        if (property && !property(0, &major) && !property(1, &minor) && !property(2, &patch))
            printf("%s%s %d.%d.%d", found++ ? ", " : "% loaded: ", libraries[i][0], major, minor,
                   patch);
    }
    if (found)
        printf("\n");
}
