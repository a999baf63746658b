"""Language rules and rewrites for Python."""

import operator
from collections.abc import Iterator, Sequence

from verifier.shortening.language_rules import BinaryOperator, LanguageRules, RewritePhase
from verifier.shortening.languages.python_layout import GRAMMAR, minify_layout, normalize_layout
from verifier.shortening.passes.compression import compress_code
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, apply_edits, merge_edits
from verifier.shortening.syntax.variables import build_substitution_edits, parenthesize_if_compound
from verifier.shortening.synthesis import arithmetic
from verifier.shortening.synthesis.compositions import LibraryCall

COMPREHENSION_KINDS = ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
COMPOUND_KINDS = frozenset(
    {"binary_operator", "boolean_operator", "comparison_operator", "not_operator", "unary_operator"}
    | {"conditional_expression", "lambda", "named_expression", "expression_list", "pattern_list"}
)
ATOM_KINDS = frozenset(
    {"identifier", "integer", "float", "string", "true", "false", "none", "call", "attribute", "subscript"}
    | {"list", "tuple", "set", "dictionary", "tuple_pattern", *COMPREHENSION_KINDS}
)
CHILD_BINDING_KINDS = frozenset(
    {"parameters", "lambda_parameters", "pattern_list", "tuple_pattern", "list_pattern", "as_pattern_target"}
    | {"list_splat_pattern", "dictionary_splat_pattern"}
)
LEFT_BINDING_KINDS = frozenset({"assignment", "augmented_assignment", "for_statement", "for_in_clause"})


def _is_variable(name: SyntaxNode) -> bool:
    is_keyword = name.field_name == "name" and name.parent_kind == "keyword_argument"
    return not is_keyword and name.field_name != "attribute" and name.parent_kind != "dotted_name"


def _is_bound(name: SyntaxNode) -> bool:
    if name.parent_kind == "typed_parameter":
        return True
    is_left = name.field_name == "left" and name.parent_kind in LEFT_BINDING_KINDS
    return is_left or name.field_name in ("name", "alias") or name.parent_kind in CHILD_BINDING_KINDS


def _build_probe(expressions: Sequence[str], result: str) -> str:
    return f"(print('probe', {', '.join(expressions)}) or {result})"


def remove_annotations(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    imports = program.find_nodes("import_from_statement")
    edits = [statement.build_edit("pass") for statement in imports if statement.named_children[0].text == "typing"]
    for annotation in program.find_nodes("type"):
        if annotation.parent and not any(ancestor.kind == "type" for ancestor in annotation.iter_ancestors()):
            colon = annotation.parent.children[annotation.parent.children.index(annotation) - 1]
            edits.append(Edit(colon.start, annotation.end, ""))
    if edits:
        yield merge_edits(program.code, edits)


def use_wildcard_import(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Move an import to the top level, where `*` is legal and the function can become a lambda."""
    for statement in program.find_nodes("import_statement", "import_from_statement"):
        module = statement.named_children[0].text
        edits = [statement.build_edit("pass")]
        yield merge_edits(program.code, [Edit(0, 0, statement.text + "\n"), *edits])
        for use in program.find_nodes("attribute"):
            if use.children[0].text == module:
                edits.append(use.build_edit(use.children[-1].text))
        yield merge_edits(program.code, [Edit(0, 0, f"from {module} import *\n"), *edits])


def convert_list_to_string(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("list", "tuple", "set"):
        strings = _parse_plain_strings(node.named_children)
        if len(strings) > 1:
            yield node.build_edit(repr("".join(strings)))
            yield node.build_edit(f"[*{''.join(strings)!r}]")
            yield node.build_edit(f"{' '.join(strings)!r}.split()")
            yield node.build_edit(f"{'|'.join(strings)!r}.split('|')")
        if len(node.named_children) > 2 and all(item.text.isdecimal() for item in node.named_children):
            characters = "".join(chr(min(int(item.text), 0xFF)) for item in node.named_children)
            if characters.isascii() and characters.isprintable():
                yield node.build_edit(repr(characters.encode()))


def interleave_two_strings(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Rewrite `['yes', 'no'][x]` as `'yneos'[x::2]`, if the string lengths permit."""
    for node in program.find_nodes("subscript"):
        strings = _parse_plain_strings(node.children[0].named_children)
        if len(strings) == 2 and 0 <= len(strings[0]) - len(strings[1]) <= 1:
            interleaved = "".join(map(operator.add, strings[0], [*strings[1], ""]))
            yield node.build_edit(f"{interleaved!r}[{parenthesize_if_compound(node.children[2], rules)}::2]")


def use_dict_constructor(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node, keys, values in _find_string_keyed_dictionaries(program):
        if all(map(str.isidentifier, keys)):
            yield node.build_edit(f"dict({', '.join(f'{key}={value}' for key, value in zip(keys, values))})")
        yield node.build_edit(f"dict(zip({''.join(keys)!r}, [{', '.join(values)}]))")


def replace_dictionary_with_search(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node, keys, values in _find_string_keyed_dictionaries(program):
        if node.parent and node.parent.kind == "subscript":
            key = parenthesize_if_compound(node.parent.named_children[-1], rules)
            list_literal = f"[{', '.join(values)}]"
            yield node.parent.build_edit(f"{list_literal}[{''.join(keys)!r}.find({key})]")
            yield node.parent.build_edit(f"{list_literal}[{key} > {keys[0]!r}]")
            if values == list(map(str, range(len(keys)))):
                yield node.parent.build_edit(f"{keys!r}.index({key})")
        elif node.parent_kind == "comparison_operator":
            yield node.build_edit(repr("".join(keys)))


def replace_dictionary_with_list(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Replace dictionaries with consecutive integer keys, all in one edit, since inlining duplicates them."""
    edits = []
    for node in program.find_nodes("dictionary"):
        keys = [pair.children[0].text for pair in node.named_children]
        first_key = int(keys[0]) if keys and keys[0].isdecimal() else 0
        if keys and node.parent and keys == [str(first_key + offset) for offset in range(len(keys))]:
            items = ", ".join(pair.children[-1].text for pair in node.named_children)
            if node.parent.kind == "subscript":
                key = parenthesize_if_compound(node.parent.named_children[-1], rules)
                edits.append(node.parent.build_edit(f"[{items}][{key}{f' - {first_key}' if first_key else ''}]"))
            elif node.parent.kind == "comparison_operator":
                key = parenthesize_if_compound(node.parent.named_children[0], rules)
                edits.append(node.parent.build_edit(f"({first_key - 1} < {key} < {first_key + len(keys)})"))
    if edits:
        yield merge_edits(program.code, edits)


def _find_string_keyed_dictionaries(program: ParsedProgram) -> Iterator[tuple[SyntaxNode, list[str], list[str]]]:
    """Yield (node, key strings, value source) for each dictionary whose keys are plain strings."""
    for node in program.find_nodes("dictionary"):
        keys = _parse_plain_strings([pair.children[0] for pair in node.named_children])
        if len(keys) > 1:
            yield node, keys, [pair.children[-1].text for pair in node.named_children]


def _parse_plain_strings(items: Sequence[SyntaxNode]) -> list[str]:
    """Return the contents of `items`, or [] unless all are strings without a prefix or an escape."""
    is_plain = all(item.kind == "string" and item.text[0] == "'" and "\\" not in item.text for item in items)
    return [item.text[1:-1] for item in items] if is_plain else []


def merge_comprehensions(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Replace iteration over an inner comprehension by that comprehension's clauses."""
    for loop in program.find_nodes("for_in_clause"):
        target, inner = loop.named_children[0], loop.named_children[-1]
        if inner.kind in COMPREHENSION_KINDS and loop.parent:
            item, first_clause = inner.named_children[:2]
            pairs = zip(target.named_children, item.named_children) if target.named_children else [(target, item)]
            values = {name.text: parenthesize_if_compound(value, rules) for name, value in pairs}
            uses = build_substitution_edits(loop.parent, values, rules)
            edits = [use for use in uses if not loop.start <= use.start < loop.end]
            clauses = program.code[first_clause.start : inner.end - 1]
            yield merge_edits(program.code, [loop.build_edit(clauses), *edits])


def fold_constant(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for call in program.find_nodes("call"):
        strings = _parse_plain_strings(call.children[-1].named_children)
        if call.children[0].text == "ord" and strings and len(strings[0]) == 1:
            yield call.build_edit(str(ord(strings[0])))


def inline_lambda_call(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for call in program.find_nodes("call"):
        function, arguments = call.children[0], call.children[-1].named_children
        if function.kind == "lambda" and len(function.named_children) == 2:
            parameters, body = function.named_children
            values = {
                name.text: parenthesize_if_compound(value, rules)
                for name, value in zip(parameters.named_children, arguments)
            }
            edits = build_substitution_edits(body, values, rules)
            yield call.build_edit(f"({apply_edits(program.code, edits, body.start, body.end)})")


CALL_TEMPLATES = {
    LibraryCall.LENGTH: "len({})",
    LibraryCall.FIRST: "{}[0]",
    LibraryCall.LAST: "{}[-1]",
    LibraryCall.SUM: "sum({})",
    LibraryCall.MAX: "max({})",
    LibraryCall.MIN: "min({})",
    LibraryCall.LONGEST: "max({}, key=len)",
    LibraryCall.SHORTEST: "min({}, key=len)",
    LibraryCall.SORTED: "sorted({})",
    LibraryCall.UNIQUE: "[*dict.fromkeys({})]",
    LibraryCall.REVERSED: "{}[::-1]",
    LibraryCall.FLATTENED: "sum({}, [])",
    LibraryCall.JOINED: "''.join({})",
    LibraryCall.SPACE_JOINED: "' '.join({})",
    LibraryCall.CHARACTERS: "[*{}]",
    LibraryCall.SORTED_CHARACTERS: "sorted({})",
    LibraryCall.WORDS: "{}.split()",
    LibraryCall.REVERSED_STRING: "{}[::-1]",
    LibraryCall.UPPER: "{}.upper()",
    LibraryCall.LOWER: "{}.lower()",
    LibraryCall.SWAPPED_CASE: "{}.swapcase()",
    LibraryCall.TITLE: "{}.title()",
    LibraryCall.TO_INTEGER: "int({})",
    LibraryCall.TO_STRING: "str({})",
    LibraryCall.BINARY: "bin({})[2:]",
    LibraryCall.DIGITS: "[*map(int, str({}))]",
    LibraryCall.ABSOLUTE: "abs({})",
    LibraryCall.LISTS_EQUAL: "{} == {}",
    LibraryCall.COUNT: "{}.count({})",
    LibraryCall.CONTAINS: "{1} in {0}",
}


LANGUAGE_RULES = LanguageRules(
    name="python",
    grammar=GRAMMAR,
    normalize_layout=normalize_layout,
    minify_layout=minify_layout,
    rewrites={
        RewritePhase.FIRST: [use_wildcard_import, merge_comprehensions, inline_lambda_call, fold_constant],
        RewritePhase.LAST: [
            convert_list_to_string,
            interleave_two_strings,
            use_dict_constructor,
            replace_dictionary_with_search,
            replace_dictionary_with_list,
        ],
    },
    is_compound=lambda node: node.kind in COMPOUND_KINDS,
    is_expression=lambda node: node.is_named and (node.kind in COMPOUND_KINDS or node.kind in ATOM_KINDS),
    is_variable=_is_variable,
    is_bound=_is_bound,
    statement_terminator="",
    empty_block="pass",
    sequence_separator=None,
    assignment_template="{name} := {value}",
    conditional_template="{then} if {test} else {otherwise}",
    recursion_templates={
        "def _f(_P):¶ _I¶ while _c:_S¶ return _e": "_f=lambda _P,_D:_f(_N)if _c else _e",
        "def _f(_P):¶ _I¶ while _c:¶  if _k:return _a¶  _S¶ return _e": (
            "_f=lambda _P,_D:(_a if _k else _f(_N))if _c else _e"
        ),
        "def _f(_P):¶ _I¶ while _c:¶  _S¶  if _k:return _a¶ return _e": (
            "_f=lambda _P,_D:(_a if _k else _f(_N))if _c else _e"
        ),
    },
    operator_alternatives={
        "and": ["*", "&", ">", "<"],
        "or": ["+", "|"],
        "==": ["<", ">", "in"],
        "!=": ["<", ">", "-", "^"],
        "<=": ["<"],
        ">=": [">"],
        "is": ["=="],
        "is not": ["!="],
        "//": ["/"],
        "<": ["-"],
        ">": ["-"],
    },
    operators=[
        *arithmetic.build_common_operators(arithmetic.COMPARISON_BELOW_BITWISE),
        BinaryOperator("%", arithmetic.MULTIPLICATIVE, operator.mod),
        BinaryOperator("//", arithmetic.MULTIPLICATIVE, operator.floordiv),
    ],
    build_probe=_build_probe,
    call_templates=CALL_TEMPLATES,
    quotient_template="{} // {}",
    build_function=lambda parameters, body: f"f = lambda {', '.join(parameters)}: {body}",
    minification_rewrites=[remove_annotations],
    type_probe_template=("lambda *a, g={entry}: print(type(r := g(*a)), type(r) in (list, tuple) and [*map(type, r)])"),
    compress_code=compress_code,
)
