"""The rules that turn a C prototype into a Fortran procedure."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from fortran.prototypes import HANDLES, Headers, Parameter, Prototype, Type

PUBLIC = ("magma_", "magmablas_", "kblas_")
LEFT_OUT = {
    "magma_*_const": "options are letters already",
    "magma_*xerbla": "they are for routines and handlers written in C",
    "magma_?scalar_*": "Fortran has complex arithmetic",
    "magma_?memory_bytes": "a part of the allocators",
}

# An integer that a routine returns is a status if it takes an array or a queue, and such a routine
# becomes a subroutine. These are the exceptions, in either direction.
HAS_RESULT = re.compile(r"malloc|_free|_get_|_i[sdcz]am(ax|in)|_is_")
HAS_STATUS = ("magma_init", "magma_finalize", "magma_trim")
COPY = re.compile(r"magma_[a-z]?(set|get)(vector|matrix)")
# Pointers to one integer on the host. MAGMA's module has arrays for the second group, so programs
# pass either.
SCALARS = ("info", "device", "count", "major", "minor", "micro", "lwork_host", "lwork_device")
SCALARS_OR_ARRAYS = ("m", "mout", "lwork", "lrwork", "liwork")

ADDRESS = "integer(magma_ptr_kind)"
LONGEST_NAME = 63


@dataclass(frozen=True)
class Number:
    fortran: str
    c: str  # the type of the same layout
    load: str = "*{}"  # from a pointer to that
    store: str = "{}"


NUMBERS = {
    "magma_int_t": Number("integer(magma_int_kind)", "magma_int_t"),
    "int": Number("integer(c_int)", "int"),
    "int64_t": Number("integer(c_int64_t)", "int64_t"),
    "long long": Number("integer(c_long_long)", "long long"),
    "size_t": Number("integer(c_size_t)", "size_t"),
    "float": Number("real(c_float)", "float"),
    "double": Number("real(c_double)", "double"),
    "cuFloatComplex": Number(
        "complex(c_float)", "float _Complex", "mb_c_from_fortran({})", "mb_c_to_fortran({})"
    ),
    "cuDoubleComplex": Number(
        "complex(c_double)", "double _Complex", "mb_z_from_fortran({})", "mb_z_to_fortran({})"
    ),
}


class Untranslatable(Exception):
    pass


@dataclass(frozen=True)
class Argument:
    name: str
    fortran: str  # its type and attributes
    c: str  # the pointer that arrives
    value: str = "{}"  # what the C routine gets, from that pointer
    is_array: bool = False
    is_checked: bool = True  # for its type and rank


@dataclass(frozen=True)
class Procedure:
    name: str
    routine: Prototype
    arguments: tuple[Argument, ...]
    body: str  # a statement of C, with {} for the call
    result: Number | None = None  # a subroutine has none
    output: Argument | None = None  # a last argument, for what the routine returns
    by_kind: tuple[Procedure, ...] = ()  # what the module's generic name stands for


def is_wanted(name: str) -> bool:
    return name.startswith(PUBLIC) and not any(fnmatchcase(name, pattern) for pattern in LEFT_OUT)


def own_parameters(routine: Prototype) -> tuple[Parameter, ...]:
    """Without those in which a macro tells a routine that ends in _internal where it was called."""
    last = [parameter.name for parameter in routine.parameters[-3:]]
    is_told = routine.name.endswith("_internal") and last == ["func", "file", "line"]
    return routine.parameters[:-3] if is_told else routine.parameters


def is_on_device(routine: Prototype, position: int) -> bool:
    parameter = routine.parameters[position]
    if copy := COPY.match(routine.name):
        is_source = not any(earlier.type.stars for earlier in routine.parameters[:position])
        return is_source == (copy[1] == "get")
    if parameter.name in ("info", "ipiv", "lwork") or "malloc" in routine.name:
        return False
    if any(other.type == Type("magma_queue_t") for other in routine.parameters):
        if routine.name.endswith("_expert_gpu_work"):  # a driver, though it takes a queue
            return parameter.type.on_device or parameter.name == "device_work"
        return not re.match(r"h[A-Z_]", parameter.name)
    return parameter.type.stars == 1 and (
        parameter.type.on_device
        or parameter.type.base == "void"
        or routine.name.startswith("kblas_")
        or bool(re.match(r"d[A-Z_]|dwork", parameter.name))
    )


def number(type: Type) -> Number:
    if type.base not in NUMBERS:
        raise Untranslatable(f"Fortran has no type for '{type.base}'")
    return NUMBERS[type.base]


def address(name: str) -> Argument:
    return Argument(name, f"{ADDRESS}, intent(in)", "void *const *", "*{}")


def by_value(name: str, type: Type, headers: Headers, size: Number) -> Argument:
    if type.base in HANDLES:
        return address(name)
    from_letter = type.base.removesuffix("_t") + "_const"
    if type.base == "char" or from_letter in headers.prototypes:
        value = "*{}" if type.base == "char" else from_letter + "(*{})"
        return Argument(name, "character, intent(in)", "const char *", value)
    if type.base not in NUMBERS and re.fullmatch(r"magma_[a-z]+_t", type.base):
        raise Untranslatable(f"there is no {from_letter} to make a {type.base} from a letter")
    kind = size if type.base == "size_t" else number(type)
    return Argument(name, f"{kind.fortran}, intent(in)", f"const {kind.c} *", kind.load)


def on_host(name: str, type: Type, routine: Prototype) -> Argument:
    intent = ", intent(in)" * type.is_const
    if type.stars > 1 or type.base in HANDLES:
        is_output = "malloc" in routine.name or "_create" in routine.name
        return Argument(name, ADDRESS, "void *", is_array=not is_output)
    if type.base == "void":
        return Argument(name, f"real{intent}", "void *", is_array=True, is_checked=False)
    fortran = number(type).fortran + intent
    is_integer = fortran.startswith("integer")
    return Argument(
        name,
        fortran,
        "void *",
        is_array=not (is_integer and name in SCALARS),
        is_checked=not (is_integer and name in SCALARS_OR_ARRAYS),
    )


def arguments_of(routine: Prototype, headers: Headers, size: Number) -> tuple[Argument, ...]:
    """`size` is the integer that stands for size_t."""
    arguments: list[Argument] = []
    for position, parameter in enumerate(own_parameters(routine)):
        name, type = parameter.name, parameter.type
        taken = {"output", *(argument.name.lower() for argument in arguments)}
        if not re.match("[A-Za-z]", name) or name.lower() in taken:
            name = f"argument{position + 1}"
        if not re.fullmatch(r"[\w ]+", type.base) or (type.stars and type.base == "char"):
            raise Untranslatable(f"argument {position + 1} is a function, a string or '...'")
        if not type.stars:
            arguments.append(by_value(name, type, headers, size))
        elif type.base not in HANDLES and is_on_device(routine, position):
            arguments.append(address(name))
        else:
            arguments.append(on_host(name, type, routine))
    return tuple(arguments)


def with_result(name: str, routine: Prototype, arguments: tuple[Argument, ...]) -> Procedure:
    result = routine.result
    subroutine = Procedure(name, routine, arguments, "{}")
    if result == Type("void"):
        return subroutine
    if result == Type("char", stars=1, is_const=True):
        output = Argument("output", "character(len=*), intent(out)", "char *")
        return replace(subroutine, output=output, body="mb_fortran_text(output, output_length, {})")
    if result.stars or result.base in HANDLES:
        return replace(subroutine, result=Number(ADDRESS, "const void *"), body="return {}")
    kind = number(result)
    if routine.name.endswith("_wtime"):
        output = Argument("output", f"{kind.fortran}, intent(out)", f"{kind.c} *")
        return replace(subroutine, output=output, body="*output = {}")
    takes_data = any(p.type.stars or p.type.base in HANDLES for p in routine.parameters)
    may_be_status = result.base in ("magma_int_t", "int") and not HAS_RESULT.search(routine.name)
    if routine.name in HAS_STATUS or (may_be_status and takes_data):
        return replace(subroutine, body="mb_fortran_keep_status({})")
    return replace(subroutine, result=kind, body=f"return {kind.store}")


def translate(routine: Prototype, headers: Headers) -> Procedure:
    name = routine.name.replace("_", "f_", 1).lower()
    if own_parameters(routine) != routine.parameters:
        name = name.removesuffix("_internal")
    if len(name) > LONGEST_NAME - len("_32"):
        raise Untranslatable("its name is too long")

    def form(suffix: str, size: str) -> Procedure:
        return with_result(name + suffix, routine, arguments_of(routine, headers, NUMBERS[size]))

    # Programs give a count of elements or bytes as an ordinary integer, which may be too narrow.
    # A generic name takes both widths, but would also insist on the rank of an array.
    plain = form("", "magma_int_t")
    has_size = any(p.type.base == "size_t" and not p.type.stars for p in routine.parameters)
    if has_size and not any(argument.is_array for argument in plain.arguments):
        return replace(plain, by_kind=(form("_32", "int"), form("_64", "int64_t")))
    return plain


def translate_all(headers: Headers) -> tuple[list[Procedure], dict[str, tuple[str, str]]]:
    """The procedures, and the place and the reason for each name that should have one too."""
    procedures: dict[str, Procedure] = {}
    failures = {
        name: (place, "cannot read its prototype") for name, place in headers.unread.items()
    }
    for name, (place, _) in headers.macros.items():
        if not {name, f"{name}_internal"} & headers.prototypes.keys():
            failures[name] = (place, "it is a macro, not a function")
    for name in sorted(filter(is_wanted, headers.prototypes)):
        try:
            procedure = translate(headers.prototypes[name], headers)
            if procedures.setdefault(procedure.name, procedure) is not procedure:
                raise Untranslatable(f"another routine is {procedure.name} too")
        except Untranslatable as error:
            failures[name] = (headers.prototypes[name].place, str(error))
    return list(procedures.values()), {name: failures[name] for name in filter(is_wanted, failures)}
