/* A program that loads modules as Python does, each with a LAPACK of its own. With INTEGER defined,
 * this is such a module. */
#include <dlfcn.h>
#include <stdio.h>

#ifdef INTEGER
void dpotrf_(const char *, const INTEGER *, double *, const INTEGER *, INTEGER *, size_t);

/* With -O2 this ends in a jump, so dpotrf seems to be called by the program. */
void factor(double *A)
{
    static const INTEGER n = 2;
    static INTEGER info;
    dpotrf_("L", &n, A, &n, &info, 1);
}
#else
int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *module = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        if (!module)
            return puts(dlerror());
        double A[] = {4, 2, 2, 10};
        ((void (*)(double *))dlsym(module, "factor"))(A);
        printf("%g %g %g\n", A[0], A[1], A[3]);
        fflush(stdout);
    }
    return 0;
}
#endif
