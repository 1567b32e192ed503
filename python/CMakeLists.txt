# pip's way into the Makefile, which is the one description of the build.
cmake_minimum_required(VERSION 3.18)
project(magmablas LANGUAGES NONE)

set(O "${CMAKE_BINARY_DIR}/make" CACHE STRING "make's O: name an existing build to reuse it")
get_filename_component(root "${CMAKE_SOURCE_DIR}" DIRECTORY)
get_filename_component(built "${O}/build/python/magmablas" ABSOLUTE BASE_DIR "${root}")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(JOBS "${cores}" CACHE STRING "compilers to run at a time")

add_custom_target(extension ALL
    COMMAND make -j${JOBS} python "O=${O}" "PYTHON='${Python_EXECUTABLE}'"
            "PACKAGE_PYTHON='${Python_EXECUTABLE}'"
    WORKING_DIRECTORY "${root}" USES_TERMINAL VERBATIM)
install(FILES "${built}/_core.${SKBUILD_SOABI}.so" "${built}/_core.needs" DESTINATION magmablas)
