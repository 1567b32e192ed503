/* The peers' libraries as they were loaded, which may be newer than the headers of the build. */
#pragma once

/* A routine of any loaded library, to be cast to its type, or NULL. */
typedef void any_routine(void);
any_routine *loaded_routine(const char *name);

/* Prints "% loaded: cuBLAS 13.1.0, cuSOLVER 12.4.2", or as much of it as there is. */
void print_loaded_versions(void);
