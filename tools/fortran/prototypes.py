"""Reading prototypes and constants from what `cc -E -dD` makes of the public headers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

MARKER = re.compile(r'# (\d+) "(.*)"(.*)')
DEFINITION = re.compile(r"#define (\w+)(\(?)(.*)")
PUNCTUATION = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{};]|[^"'{};]+|.""")
DECORATION = re.compile(
    r"__attribute__ *\(\((?:[^()]|\([^()]*\))*\)\)"
    r"|\b(?:extern|static|(?:__)?(?:inline|restrict)_*)\b"
)
FUNCTION = re.compile(r"([\w *]+?) *\b(\w+) *\((.*)\)")
LIKE_ANOTHER = re.compile(r"(?:__typeof__ *\( *(\w+) *\)|(\w+) ) *(\w+(?: *, *\w+)*)")
VARIABLE = re.compile(r"([\w *]+?) *\b(\w+) *(\[\w*\])?")
HANDLES = ("magma_queue_t", "cudaStream_t", "cudaEvent_t", "cublasHandle_t", "cusparseHandle_t")
# Typedefs are followed no further than to these.
OPAQUE = ("magma_int_t", *HANDLES)


@dataclass(frozen=True)
class Type:
    base: str
    stars: int = 0
    is_const: bool = False
    on_device: bool = False  # it is spelled with a typedef such as magmaDouble_ptr
    text: str = field(default="", compare=False)  # as the header spells it


@dataclass(frozen=True)
class Parameter:
    name: str  # empty if it has none
    type: Type


@dataclass(frozen=True)
class Prototype:
    name: str
    result: Type
    parameters: tuple[Parameter, ...]
    place: str
    is_inline: bool  # or a macro: it has no symbol
    spelling_of: str = ""  # the routine that it is another name for


@dataclass
class Headers:
    prototypes: dict[str, Prototype] = field(default_factory=dict)
    macros: dict[str, tuple[str, str]] = field(default_factory=dict)  # name -> place, text
    unread: dict[str, str] = field(default_factory=dict)  # name -> place
    variables: dict[str, str] = field(default_factory=dict)  # name -> place
    _types: dict[str, Type] = field(default_factory=dict)
    _function_types: dict[str, Prototype] = field(default_factory=dict)

    def read(self, text: str) -> None:
        for place, declaration in _declarations(self._code(text)):
            plain = " ".join(DECORATION.sub(" ", declaration).split())
            if plain.startswith("typedef "):
                self._add_typedef(plain.removeprefix("typedef "), place)
            elif plain.startswith("const ") and (variable := VARIABLE.fullmatch(plain)):
                self.variables[variable[2]] = place
            else:
                self._add_routines(plain, place, is_inline="static" in declaration.split())
        self._add_integer_macros()

    def _code(self, text: str) -> Iterator[tuple[str, str]]:
        """The lines outside the system's headers, with their places. Macros are kept aside."""
        path, number, system = "", 0, set()
        for line in text.split("\n"):
            number += 1
            if marker := MARKER.match(line):
                path, number = marker[2], int(marker[1]) - 1
                if marker[3].startswith(" 1 3"):
                    system.add(path)
            elif path in system:
                continue
            elif macro := DEFINITION.match(line):
                self.macros[macro[1]] = (f"{path}:{number}", macro[2] + macro[3])
            elif not line.lstrip().startswith("#"):
                yield f"{path}:{number}", line

    def _type(self, text: str) -> Type:
        words = text.replace("*", " ").split()
        base = " ".join(word for word in words if word != "const")
        inner = self._types.get(base, Type(base))
        return Type(
            base=inner.base,
            stars=inner.stars + text.count("*"),
            is_const=inner.is_const or (not inner.stars and "const" in text.split("*")[0].split()),
            on_device=inner.on_device or base.endswith("_ptr"),
            text=text.strip(),
        )

    def _parameter(self, text: str) -> Parameter:
        match = VARIABLE.fullmatch(text)
        if not match or match[1] == "const" or match[2] in ("const", "int", "long"):
            return Parameter("", self._type(text))
        return Parameter(match[2], self._type(match[1] + "*" * bool(match[3])))

    def _function(self, match: re.Match[str], place: str, is_inline: bool) -> Prototype:
        texts = [text.strip() for text in match[3].split(",")]
        parameters = () if texts in ([""], ["void"]) else tuple(map(self._parameter, texts))
        return Prototype(match[2], self._type(match[1]), parameters, place, is_inline)

    def _add_typedef(self, text: str, place: str) -> None:
        if match := FUNCTION.fullmatch(text):
            self._function_types[match[2]] = self._function(match, place, is_inline=False)
        elif (match := VARIABLE.fullmatch(text)) and not match[3] and match[2] not in OPAQUE:
            self._types[match[2]] = self._type(match[1])

    def _add_routines(self, text: str, place: str, is_inline: bool) -> None:
        if match := LIKE_ANOTHER.fullmatch(text):
            model = self.prototypes.get(match[1]) or self._function_types.get(match[2])
            if model:  # otherwise these are variables
                for name in re.findall(r"\w+", match[3]):
                    self.prototypes[name] = replace(
                        model, name=name, place=place, is_inline=False, spelling_of=match[1] or ""
                    )
        elif (match := FUNCTION.fullmatch(text)) and not match[3].lstrip().startswith("*"):
            self.prototypes[match[2]] = self._function(match, place, is_inline)
        elif match := re.search(r"(\w+) *\((?! *\*)", text):
            self.unread[match[1]] = place

    def _add_integer_macros(self) -> None:
        """A macro such as magma_isetvector has the prototype of magma_dsetvector, for integers."""

        def for_integers(parameter: Parameter) -> Parameter:
            old = parameter.type
            base, text = (words.replace("double", "magma_int_t") for words in (old.base, old.text))
            return replace(parameter, type=replace(old, base=base, text=text))

        for name, (place, _) in self.macros.items():
            twin = self.prototypes.get(name.replace("_i", "_d", 1))
            if twin and name not in self.prototypes:
                parameters = tuple(map(for_integers, twin.parameters))
                self.prototypes[name] = Prototype(
                    name, twin.result, parameters, place, is_inline=True
                )


def _declarations(lines: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each declaration with the place of its start, and with nothing between its braces."""
    start, text, depth = "", "", 0
    for place, line in lines:
        for piece in PUNCTUATION.findall(line + " "):
            if not text.strip():
                start = place
            depth += (piece == "{") - (piece == "}")
            if depth:
                continue
            if piece == ";" or (piece == "}" and text.rstrip().endswith(")")):
                yield start, text
                text = ""
            else:
                text += piece
