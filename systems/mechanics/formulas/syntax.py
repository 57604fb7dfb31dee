"""From a formula's text to a checked tree. Python's parser finds its structure; nothing of it is ever run."""

import ast
import keyword
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from components.formula import MAX_NUMBER
from systems.mechanics.formulas.names import Scope

MAX_SPELT_OUT = 4000
MAX_DEPTH = 40
MAX_DECIMALS = 15

FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "ln", "steps")
KEYWORDS = frozenset((*FUNCTIONS, "true", "false", *keyword.kwlist))
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_RELATIONS = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_WORD = re.compile(r"'[ -&(-\[\]-~]*'|\"[ !#-\[\]-~]*\"")
_ITSELF = "\0"
_NO_POWERS = "a formula has no powers. Multiply instead, as in level * level."
# Tried in order, outside quoted words. They also keep from Python's parser all that it would warn about.
_SLIPS = (
    (r"\*\*|\^", _NO_POWERS),
    (r"&", 'write "and" in place of &.'),
    (r"\|", 'write "or" in place of |.'),
    (r"!(?!=)", 'write "not" in place of !.'),
    (r"=[<>]|<>", "write the comparison as <=, >= or !=."),
    (r"(?<![=!<>])=(?!=)", "write == to compare. To change a counter, use a trigger's set."),
    (r"\?", 'write a choice as "a if condition else b".'),
    (r"['\"]", "this quote is not closed, or the word in it has more than plain letters, digits and signs."),
    (r"[\u2018\u2019\u201c\u201d]", "write a word in straight quotes, as in 'full'."),
    (r"[\u00d7\u00f7\u2212\u2013\u2264\u2265\u2260]", "write this sign in plain characters: * / - <= >= !="),
    (r"[^ a-z0-9_.,()\[\]<>=!+*/%-]", "this character cannot be part of a formula."),
    (r"(?<=[a-z_)\]])\.|\.(?=[a-z_])(?<!\d\.)", "a formula has no attributes. Use a plain name, such as level."),
)
_NUMBER = re.compile(r"(?<![a-z_0-9])\d[\d_]*\.?[\d_]*(?:e[+-]?\d+)?")


class FormulaError(ValueError):
    """`offset` is into the text. If a `word` is not among the `choices`, the closest of them is worth suggesting."""

    def __init__(self, message: str, offset: int, word: str = "", choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.offset, self.word, self.choices = offset, word, tuple(choices)


class Kind(NamedTuple):
    is_word: bool = False
    depth: int = 0
    """1 for a list, 2 for a list of lists."""

    def __str__(self) -> str:
        noun = "word" if self.is_word else "number"
        return f"a list of {'lists of ' * (self.depth - 1)}{noun}s" if self.depth else f"a {noun}"


NUMBER, WORD = Kind(), Kind(is_word=True)


class Node(NamedTuple):
    op: str
    """A sign or a function, or one of: constant, name, list, index, compare, and, or, not, if."""
    parts: tuple["Node", ...] = ()
    value: Any = None
    """A constant's value, a name, or a comparison's signs."""
    kind: Kind = NUMBER

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> set[str]:
        return {node.value for node in self.walk() if node.op == "name"}


def constant(value: float) -> Node:
    """A number as it was written, so that 0.1 is a tenth."""
    exact = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    return Node("constant", value=exact.numerator if exact.denominator == 1 else exact)


def parse(text: str, scope: Scope) -> Node:
    """A formula that gives a number. Raises FormulaError."""
    return _parse(text, scope, [], 0)


def _parse(text: str, scope: Scope, named: list[str], depth: int) -> Node:
    """`named` gathers the text of each named formula that is read, so that their growth has a limit."""
    # Each character stays in its place, so that offsets hold.
    plain = "".join(" " if mark.isspace() else mark.lower() if mark.isascii() else mark for mark in text)
    _refuse_slips(_WORD.sub(lambda word: "[]".center(len(word[0])), plain))
    body = plain.lstrip()
    start = len(plain) - len(body)
    if not body:
        raise FormulaError("this formula is empty.", 0)
    try:
        tree = _tree_of(body)
    except (RecursionError, MemoryError):
        raise FormulaError(_too_deep(), start) from None
    except SyntaxError as error:
        at = start + min((error.offset or len(body)) - 1, len(body.rstrip()))
        raise FormulaError(_syntax_advice(error.msg), at) from None
    return _Checker(body, start, scope, named).expect(tree, NUMBER, depth)


def _tree_of(body: str) -> ast.expr:
    """Early releases of Python 3.11 fail a parse that another thread's overlaps (CPython issue 106905)."""
    while True:
        try:
            return ast.parse(body, mode="eval").body
        except SystemError as error:
            if "recursion depth mismatch" not in str(error):
                raise


def _refuse_slips(text: str) -> None:
    for pattern, advice in _SLIPS:
        if slip := re.search(pattern, text):
            raise FormulaError(advice, slip.start())
    for number in _NUMBER.finditer(text):
        if re.match("[a-z_]", text[number.end() :]):
            raise FormulaError("a sign or a space must follow a number, as in 2 * level.", number.end())


def _too_deep() -> str:
    return f"this formula is nested more than {MAX_DEPTH} deep. Keep part of it in a counter, or use steps()."


def _syntax_advice(message: str) -> str:
    if "too many nested" in message:
        return _too_deep()
    if "never closed" in message or "unmatched" in message or "does not match" in message:
        return "this bracket has no partner."
    if "leading zeros" in message:
        return "write this number without a 0 in front."
    if "else" in message:
        return 'an "if" needs its "else", as in "a if condition else b".'
    return "the formula cannot be read from here. Is a sign, a comma or a value missing?"


class _Checker:
    def __init__(self, text: str, start: int, scope: Scope, named: list[str]) -> None:
        self._text, self._start, self._scope, self._named = text, start, scope, named

    def expect(self, tree: ast.expr, kind: Kind, depth: int) -> Node:
        node = self._read(tree, depth + 1)
        if node.kind != kind:
            raise self._error(tree, f"this is {node.kind}, where {kind} is needed.{self._advice(node, kind)}")
        return node

    def _advice(self, node: Node, wanted: Kind) -> str:
        if node.kind.depth > wanted.depth:
            return " Pick an entry with an index, as in [10, 20][cleared]."
        if node.kind == WORD and node.op == "name":
            return f" Compare it, as in {node.value} == '{self._scope[node.value].words[-1]}'."
        if node.kind == WORD:
            return " Quotes make it a word."
        return " Write a list in square brackets." if wanted.depth else " Write a word in quotes, as in 'full'."

    def _error(self, tree: ast.expr, message: str, word: str = "", choices: Iterable[str] = ()) -> FormulaError:
        return FormulaError(message, self._start + tree.col_offset, word, choices)

    def _all(self, trees: Iterable[ast.expr], kind: Kind, depth: int) -> tuple[Node, ...]:
        return tuple(self.expect(tree, kind, depth) for tree in trees)

    def _read(self, tree: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self._error(tree, _too_deep())
        match tree:
            case ast.Constant(str(word)):
                return Node("constant", value=word, kind=WORD)
            case ast.Constant(int() | float()):
                return self._number(tree)
            case ast.Name(name):
                return self._name(tree, name, depth)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return Node(_ARITHMETIC[type(sign)], self._all((left, right), NUMBER, depth))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return Node(
                    "-" if isinstance(sign, ast.USub) else "+", (constant(0), self.expect(operand, NUMBER, depth))
                )
            case ast.UnaryOp(ast.Not(), operand):
                return Node("not", (self.expect(operand, NUMBER, depth),))
            case ast.BoolOp(sign, values):
                return Node("and" if isinstance(sign, ast.And) else "or", self._all(values, NUMBER, depth))
            case ast.IfExp(test, body, orelse):
                then, condition = self._read(body, depth + 1), self.expect(test, NUMBER, depth)
                otherwise = self.expect(orelse, then.kind, depth)
                if condition.op == "constant":  # a switch under [formulas] then costs nothing
                    return then if condition.value else otherwise
                return Node("if", (condition, then, otherwise), kind=then.kind)
            case ast.List([first, *rest]) | ast.Tuple([first, *rest]):
                head = self._read(first, depth + 1)
                kind = head.kind._replace(depth=head.kind.depth + 1)
                return Node("list", (head, *self._all(rest, head.kind, depth)), kind=kind)
            case ast.List() | ast.Tuple():
                raise self._error(tree, "a list needs at least one entry.")
            case ast.Subscript(value, index):
                table, kind = self._list(value, depth)
                return Node("index", (table, self.expect(index, NUMBER, depth)), kind=kind)
            case ast.Compare():
                return self._compare(tree, depth)
            case ast.Call():
                return self._call(tree, depth)
        raise self._error(
            tree, "a formula cannot do this. It has + - * / // %, comparisons, and, or, not, and if-else."
        )

    def _number(self, tree: ast.expr) -> Node:
        written = self._text[tree.col_offset : tree.end_col_offset].replace("_", "")
        # The exponent is looked at first, since a long one would take an age to work out.
        value = None if re.search(r"e[+-]?\d{3}", written) else Fraction(written)
        if value is None or value > MAX_NUMBER or (value * 10**MAX_DECIMALS).denominator > 1:
            raise self._error(tree, f"a number can be up to {MAX_NUMBER:,}, with up to {MAX_DECIMALS} decimals.")
        return Node("constant", value=value.numerator if value.denominator == 1 else value)

    def _name(self, tree: ast.expr, name: str, depth: int) -> Node:
        if name in ("true", "false"):
            return constant(name == "true")
        if name in self._scope and (means := self._scope[name].means) is not None:
            return self._spelt_out(tree, name, means, depth) if isinstance(means, str) else constant(means)
        if name in self._scope:
            return Node("name", value=name, kind=WORD if self._scope[name].words else NUMBER)
        if name in FUNCTIONS:
            raise self._error(tree, f"{name} is a function. Give it values in round brackets: {name}(…).")
        if any(name in known.words for known in self._scope.values()):
            raise self._error(tree, f"unknown name \"{name}\". Write a word in quotes: '{name}'.")
        raise self._error(tree, f'unknown name "{name[:40]}".', name, self._scope)

    def _spelt_out(self, tree: ast.expr, name: str, text: str, depth: int) -> Node:
        self._named.append(text)
        if text == _ITSELF:
            raise self._error(tree, f'"{name}" is defined by itself.')
        if sum(map(len, self._named)) > MAX_SPELT_OUT:
            raise self._error(tree, f"the named formulas in this one come to more than {MAX_SPELT_OUT:,} characters.")
        try:
            return _parse(text, self._scope | {name: self._scope[name]._replace(means=_ITSELF)}, self._named, depth)
        except FormulaError as error:
            raise self._error(tree, f"in {name}: {error}" if str(error)[:3] != "in " else str(error)) from None

    def _list(self, tree: ast.expr, depth: int) -> tuple[Node, Kind]:
        """With the kind of its entries."""
        node = self._read(tree, depth + 1)
        if not node.kind.depth:
            raise self._error(tree, f"this is {node.kind}, where a list is needed. Write a list in square brackets.")
        return node, node.kind._replace(depth=node.kind.depth - 1)

    def _compare(self, tree: ast.Compare, depth: int) -> Node:
        trees, parts = [tree.left, *tree.comparators], [self._read(tree.left, depth + 1)]
        signs = tuple(_RELATIONS.get(type(sign), "") for sign in tree.ops)
        for sign, left, right in zip(signs, trees, tree.comparators, strict=False):
            kind = parts[-1].kind
            if not sign:
                raise self._error(right, 'write == in place of "is".')
            if kind.depth or (kind.is_word and sign[0] in "<>"):
                raise self._error(left, f"this is {kind}, which {sign} cannot compare.")
            parts.append(self.expect(right, kind._replace(depth=int(sign.endswith("in"))), depth))
            self._check_words(parts[-2], right)
            self._check_words(parts[-1], left)
        return Node("compare", tuple(parts), signs)

    def _check_words(self, name: Node, other: ast.expr) -> None:
        """A word that a name can never be is a slip."""
        words = self._scope[name.value].words if name.op == "name" else ()
        for each in other.elts if isinstance(other, ast.List | ast.Tuple) else [other]:
            if words and isinstance(each, ast.Constant) and (word := str(each.value)) not in words:
                raise self._error(each, f"{name.value} is never '{word[:40]}'.", word, filter(None, words))

    def _call(self, tree: ast.Call, depth: int) -> Node:
        name, given = tree.func.id if isinstance(tree.func, ast.Name) else "", tree.args
        if name == "pow":
            raise self._error(tree, _NO_POWERS)
        if not name or name in self._scope:
            raise self._error(tree, "this is not a function. To multiply, write * before the bracket.")
        if name not in FUNCTIONS:
            raise self._error(tree, f'unknown function "{name[:40]}".', name, FUNCTIONS)
        if name == "steps":
            return self._steps(tree, depth)
        if name in ("min", "max"):
            if not given:
                raise self._error(tree, f"{name} takes two or more numbers, or one list.")
            if len(given) == 1:
                return Node(name, (self.expect(given[0], Kind(depth=1), depth),))
            return Node(name, (Node("list", self._all(given, NUMBER, depth), kind=Kind(depth=1)),))
        if len(given) != 1:
            raise self._error(tree, f"{name} takes one number, not {len(given)}.")
        return Node(name, self._all(given, NUMBER, depth))

    def _steps(self, tree: ast.Call, depth: int) -> Node:
        if len(tree.args) != 3:
            raise self._error(tree, "steps takes a number and two lists, as in steps(level, [1, 10], [500, 300]).")
        reached, starts = self.expect(tree.args[0], NUMBER, depth), self.expect(tree.args[1], Kind(depth=1), depth)
        values, kind = self._list(tree.args[2], depth)
        if starts.op == values.op == "list" and len(starts.parts) != len(values.parts):
            raise self._error(tree.args[2], f"steps needs a value for each of its {len(starts.parts)} steps.")
        return Node("steps", (reached, starts, values), kind=kind)
