"""The text of the procedures, in C, and of the module that describes them."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

from fortran.procedures import Argument, Procedure
from fortran.prototypes import Headers

NOTICE = "Generated from the C prototypes by tools/generate_fortran.py."
CONSTANT = re.compile(r"MAGMA_(SUCCESS|ERR\w*)|MagmaMaxGPUs")
C_KINDS = "c_int, c_int64_t, c_intptr_t, c_long_long, c_size_t, c_float, c_double"
# make puts in the kind of magma_int_t.
MODULE = f"""! {NOTICE}
! It has interfaces and constants only, so there is no object to link.
module magma
  use, intrinsic :: iso_c_binding, only: {C_KINDS}
  implicit none
  private :: {C_KINDS}

  integer, parameter :: magma_int_kind = @INT_KIND@
  integer, parameter :: magma_ptr_kind = c_intptr_t
  integer, parameter :: sizeof_real = 4, sizeof_double = 8
  integer, parameter :: sizeof_complex = 8, sizeof_complex_16 = 16
  integer, parameter :: sizeof_integer = storage_size(0_magma_int_kind) / 8
{{constants}}

  interface
    integer(magma_int_kind) function magmaf_status()
      import
    end function
  end interface
{{interfaces}}
end module magma
"""
# Procedures without a C routine, which src/magma/fortran.c defines.
OFFSET = """
  interface
    subroutine magmaf_{letter}off{rank}d(element, array, {integers})
      import
      integer(magma_ptr_kind) :: element, array
      integer(magma_int_kind), intent(in) :: {integers}
    end subroutine
  end interface"""
OFFSETS = [
    OFFSET.format(letter=letter, rank=rank, integers=integers)
    for letter in "sdczi"
    for rank, integers in ((1, "inc, i"), (2, "lda, i, j"))
]


def all_arguments(procedure: Procedure) -> tuple[Argument, ...]:
    return (*procedure.arguments, *filter(None, [procedure.output]))


def definition(procedure: Procedure) -> str:
    routine = procedure.routine
    parameters = [argument.c + argument.name for argument in all_arguments(procedure)]
    if procedure.output and procedure.output.c == "char *":
        # The lengths of all characters follow the arguments, and the output's is the last.
        letters = [argument for argument in procedure.arguments if argument.c == "const char *"]
        parameters += [f"MB_UNUSED size_t {letter.name}_length" for letter in letters]
        parameters.append("size_t output_length")
    values = [argument.value.format(argument.name) for argument in procedure.arguments]
    if len(values) < len(routine.parameters):
        values += ["NULL", "NULL", "0"]  # the caller's place is not known
    call = f"{routine.name}({', '.join(values)})"
    result = procedure.result.c if procedure.result else "void"
    return (
        f"MB_PROCEDURE {result} {procedure.name}_({', '.join(parameters) or 'void'})\n"
        f"{{\n    {procedure.body.format(call)};\n}}\n"
    )


def c_text(procedures: list[Procedure]) -> str:
    linked = [procedure.routine for procedure in procedures if not procedure.routine.is_inline]
    lines = [f"/* {NOTICE} */", '#include "magma/fortran.h"', ""]
    lines += [f"MB_CALLS({routine.name})" for routine in linked] + [""]
    lines += [definition(form) for plain in procedures for form in (plain, *plain.by_kind)]
    return "\n".join(lines)


def interface_body(procedure: Procedure) -> Iterator[str]:
    arguments = all_arguments(procedure)
    word = "function" if procedure.result else "subroutine"
    head = f"{word} {procedure.name}({', '.join(argument.name for argument in arguments)})"
    yield " &\n        ".join(textwrap.wrap(head, 90))
    yield "  import"
    for argument in arguments:
        if not argument.is_checked:
            yield f"  !GCC$ ATTRIBUTES NO_ARG_CHECK :: {argument.name}"
        yield f"  {argument.fortran} :: {argument.name}{'(*)' * argument.is_array}"
    if procedure.result:
        yield f"  {procedure.result.fortran} :: {procedure.name}"
    yield f"end {word}"


def interface(procedure: Procedure) -> str:
    lines = [line for form in procedure.by_kind or [procedure] for line in interface_body(form)]
    head = f"interface {procedure.name}" if procedure.by_kind else "interface"
    return "\n".join([f"\n  {head}", *(f"    {line}" for line in lines), "  end interface"])


def module_text(procedures: list[Procedure], headers: Headers) -> str:
    constants = [
        f"  integer(magma_int_kind), parameter :: {name} = {text.strip(' ()')}"
        for name, (_, text) in headers.macros.items()
        if CONSTANT.fullmatch(name) and re.fullmatch(r"-?\d+", text.strip(" ()"))
    ]
    interfaces = "\n".join([*OFFSETS, *map(interface, procedures)])
    return MODULE.format(constants="\n".join(constants), interfaces=interfaces)
