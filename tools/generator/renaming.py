"""The table of precision-dependent names, and the renaming of one identifier."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase, translate
from functools import cached_property
from pathlib import Path

OWN_TABLE = Path(__file__).resolve().parents[1] / "precisions.txt"
PRECISIONS = ("s", "d", "c", "z")
OPERAND_ROLES = ("matrix", "vector", "scalar", "real")
Z_STARTS = ("z", "dz", "iz")


class SourceError(Exception):
    """A mistake in a master or a table, with its place."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: error: {message}")


def read_source(path: Path) -> str:
    """Return a UTF-8 file's text without its BOM and with LF line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SourceError(path, line, "this is not UTF-8 text; save the file as UTF-8") from None


@dataclass(frozen=True)
class Rule:
    """How one name is spelled: a pattern with {z} or {Z}, or a spelling per precision."""

    role: str
    spelling: str | dict[str, str]

    def spell(self, roles: dict[str, str]) -> str:
        letters = roles[self.role]
        if isinstance(self.spelling, dict):
            return self.spelling[letters]
        return self.spelling.replace("{z}", letters).replace("{Z}", letters.upper())


@dataclass
class Table:
    """The rows of one or more table files. A later file's row replaces an earlier file's."""

    variants: dict[str, dict[str, str]] = field(default_factory=dict)
    prefixes: dict[str, bool] = field(default_factory=dict)  # prefix -> capitalizes its stem
    reserved: tuple[str, ...] = ()
    stems: dict[str, Rule] = field(default_factory=dict)
    names: dict[str, Rule] = field(default_factory=dict)
    flags: dict[str, Rule] = field(default_factory=dict)
    lapack_prefixes: list[str] = field(default_factory=list)
    starts: dict[str, Rule] = field(default_factory=dict)  # of LAPACK's names
    suspects: dict[str, str] = field(default_factory=dict)  # pattern -> role
    _spellings: dict[tuple[str, str], str] = field(default_factory=dict)  # those found so far

    def load(self, path: Path) -> None:
        seen: set[tuple[str, str]] = set()
        for number, line in enumerate(read_source(path).split("\n"), 1):
            words = line.partition("#")[0].split()
            try:
                if words:
                    self._add_row(words[0], words[1:], seen)
            except ValueError as error:
                raise SourceError(path, number, str(error)) from None

    def _add_row(self, kind: str, words: list[str], seen: set[tuple[str, str]]) -> None:
        if not words:
            raise ValueError(f"the '{kind}' row is empty")
        first, rest = words[0], words[1:]
        if kind == "variant":
            if len(rest) != len(OPERAND_ROLES) or not set(rest) <= set(PRECISIONS):
                raise ValueError("a variant needs one of s, d, c, z for each of its four roles")
            self.variants[first] = {"variant": first, **dict(zip(OPERAND_ROLES, rest))}
        elif kind == "prefix":
            if first not in ("lower", "capital"):
                raise ValueError("a prefix row starts with 'lower' or 'capital'")
            for prefix in rest:
                self.prefixes[prefix] = first == "capital"
                starts = (z.capitalize() if first == "capital" else z for z in Z_STARTS)
                self.reserved += tuple(prefix + z for z in starts)
        elif kind == "reserved":
            self.reserved += tuple(words)
        elif kind == "lapack":
            self.lapack_prefixes += words
        elif kind == "suspect":
            _check_role(first, OPERAND_ROLES)
            self.suspects.update(dict.fromkeys(rest, first))
        elif kind in ("stem", "stems", "name", "names", "flag", "start"):
            group = kind.removesuffix("s")
            rules = dict(stem=self.stems, name=self.names, flag=self.flags, start=self.starts)
            for master, rule in _parse_rules(kind, first, rest):
                if (group, master) in seen:
                    raise ValueError(f"'{master}' already has a row")
                seen.add((group, master))
                rules[group][master] = rule
        else:
            raise ValueError(f"unknown kind of row '{kind}'")

    def rename(self, identifier: str, variant: str) -> str:
        """Spell an identifier for a variant. Raise KeyError if it is reserved but has no row."""
        if (identifier, variant) not in self._spellings:
            self._spellings[identifier, variant] = self._spell(identifier, self.variants[variant])
        return self._spellings[identifier, variant]

    def _spell(self, identifier: str, roles: dict[str, str]) -> str:
        if identifier in self.names:
            return self.names[identifier].spell(roles)
        for prefix, capital in (*self.prefixes.items(), ("", False)):
            if not identifier.startswith(prefix):
                continue
            stem, underscore, suffix = identifier[len(prefix) :].partition("_")
            rule = self.stems.get(stem.lower() if capital else stem)
            if rule and (not capital or stem == stem.capitalize()):
                stem = rule.spell(roles)
                return prefix + (stem.capitalize() if capital else stem) + underscore + suffix
        for prefix in filter(identifier.startswith, self.lapack_prefixes):
            routine = identifier[len(prefix) :]
            if start := max(filter(routine.startswith, self.starts), key=len, default=""):
                return prefix + self.starts[start].spell(roles) + routine[len(start) :]
        if identifier.startswith(self.reserved):
            raise KeyError(identifier)
        return identifier

    @cached_property
    def _any_suspect(self) -> re.Pattern[str]:
        return re.compile("|".join(map(translate, self.suspects)))

    def doubts(self, identifiers: Iterable[str], variants: list[str]) -> dict[str, str]:
        """The suspects without a row, each with a variant whose precision it does not follow."""
        master = self.variants["z"]
        return {
            name: variant
            for name in filter(self._any_suspect.fullmatch, identifiers)
            for pattern, role in self.suspects.items()
            if fnmatchcase(name, pattern) and name not in self.names
            for variant in reversed(variants)
            if self.variants[variant][role] != master[role] and self.rename(name, variant) == name
        }


def load_tables(extra: Iterable[Path] = ()) -> Table:
    table = Table()
    for path in (OWN_TABLE, *extra):
        table.load(path)
    return table


def _check_role(role: str, roles: tuple[str, ...]) -> None:
    if role not in roles:
        raise ValueError(f"the role must be one of {', '.join(roles)}, not '{role}'")


def _parse_rules(kind: str, role: str, words: list[str]) -> list[tuple[str, Rule]]:
    """Return the (spelling in a master, rule) pairs of one row."""
    irregular = kind not in ("stems", "names")
    _check_role(role, OPERAND_ROLES if irregular else (*OPERAND_ROLES, "variant"))
    if irregular:
        if len(words) != 1 + len(PRECISIONS):
            raise ValueError("expected the master's spelling, then those for s, d, c and z")
        return [(words[0], Rule(role, dict(zip(PRECISIONS, words[1:]))))]
    rules = []
    for word in words:
        if kind == "stems" and (not word.startswith("z") or "_" in word):
            raise ValueError(f"the stem '{word}' must start with z and hold no underscore")
        if kind == "names" and "{z}" not in word.lower():
            raise ValueError(f"the name '{word}' needs {{z}} or {{Z}}")
        rule = Rule(role, "{z}" + word[1:] if kind == "stems" else word)
        rules.append((rule.spell({role: "z"}), rule))
    return rules
