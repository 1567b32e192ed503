# A user's project, with one program for each imported target. The test adds the C sources.
cmake_minimum_required(VERSION 3.13)
project(consumer C CXX)

find_package(magmablas 0.1 REQUIRED COMPONENTS kblas OPTIONAL_COMPONENTS tile)
# Projects find a package more than once.
find_package(magmablas REQUIRED)

function(program library source)
  foreach(target ${library} ${library}_static)
    add_executable(${target} ${source})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Werror)
    target_link_libraries(${target} PRIVATE magmablas::${target})
  endforeach()
endfunction()

program(magmablas readme.cpp)
program(kblas kblas_alone.c)
if(magmablas_tile_FOUND)
  program(tile tile.c)
endif()
