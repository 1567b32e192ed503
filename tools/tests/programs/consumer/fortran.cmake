# The CMakeLists.txt of a user's project that has no C.
cmake_minimum_required(VERSION 3.13)
project(consumer Fortran)

find_package(magmablas 0.1 REQUIRED)

foreach(target magmablas magmablas_static)
  add_executable(${target} program.f90)
  target_link_libraries(${target} PRIVATE magmablas::${target})
endforeach()
