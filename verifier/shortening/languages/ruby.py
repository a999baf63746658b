"""Language rules and rewrites for Ruby."""

import operator
from collections.abc import Iterator, Sequence

from verifier.shortening.language_rules import BinaryOperator, LanguageRules, RewritePhase
from verifier.shortening.languages.ruby_layout import (
    GRAMMAR,
    PRECEDENCE,
    is_unparenthesized,
    minify_layout,
    normalize_layout,
)
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, merge_edits
from verifier.shortening.syntax.variables import build_substitution_edits
from verifier.shortening.synthesis import arithmetic
from verifier.shortening.synthesis.compositions import LibraryCall

CHILD_BINDING_KINDS = frozenset(
    {"method_parameters", "lambda_parameters", "block_parameters", "destructured_parameter"}
    | {"left_assignment_list", "rest_assignment"}
)


def _is_variable(name: SyntaxNode) -> bool:
    return name.field_name != "method" or not (name.parent and name.parent.get_child("receiver"))


def _is_bound(name: SyntaxNode) -> bool:
    if name.field_name == "left":
        return name.parent_kind != "binary"
    return name.field_name in ("name", "pattern") or name.parent_kind in CHILD_BINDING_KINDS


def _build_probe(expressions: Sequence[str], result: str) -> str:
    return f"(puts(['probe', {', '.join(expressions)}] * ' '); {result})"


def use_brace_block(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for block in program.find_nodes("do_block"):
        yield block.build_edit("{" + block.text.removeprefix("do").removesuffix("end") + "}")


def convert_method_to_lambda(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for method in program.find_nodes("method"):
        name = method.named_children[0].text
        parameters, body = method.get_child("parameters"), method.get_child("body")
        if not body:
            continue
        signature = ", ".join(parameter.text for parameter in parameters.named_children) if parameters else ""
        edits = [Edit(method.start, body.start, f"{name} = ->{signature}{{ "), Edit(body.end, method.end, " }")]
        for call in program.find_nodes("call"):
            arguments = call.get_child("arguments")
            if call.children[0].text == name and arguments and arguments.named_children:
                edits.append(Edit(call.children[0].end, arguments.named_children[0].outer_start, "["))
                edits.append(Edit(arguments.named_children[-1].outer_end, arguments.end, "]"))
        yield merge_edits(program.code, edits)


def convert_branches_to_ternaries(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("if", "case"):
        yield node.build_edit(_build_ternary(node))


def _build_ternary(node: SyntaxNode | None) -> str:
    """Return `node`, an `if` chain, a `case` or one of their branches, as a single expression."""
    if node and node.kind in ("if", "elsif"):
        then = _build_ternary(node.get_child("consequence"))
        otherwise = _build_ternary(node.get_child("alternative"))
        return f"(({node.named_children[0].text}) ? {then} : {otherwise})"
    if node and node.kind == "case":
        subject = node.get_child("value")
        text = _build_ternary(next((child for child in node.named_children if child.kind == "else"), None))
        for branch in reversed([child for child in node.named_children if child.kind == "when"]):
            values = [child.text for child in branch.named_children if child.kind == "pattern"]
            test = " || ".join(f"({value}) === ({subject.text})" if subject else value for value in values)
            text = f"(({test}) ? {_build_ternary(branch.get_child('body'))} : {text})"
        return text
    return f"({'; '.join(child.text for child in node.named_children)})" if node and node.named_children else "nil"


def remove_call_parentheses(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("argument_list", "lambda_parameters", "method_parameters"):
        if not is_unparenthesized(node):
            yield node.build_edit(" " + node.text[1:-1])


def add_call_parentheses(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("argument_list"):
        if is_unparenthesized(node) and node.parent and node.parent.kind == "call":
            name = node.parent.children[node.parent.children.index(node) - 1]
            yield Edit(name.end, node.end, f"({node.text})")


def use_numbered_parameters(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for parameters in program.find_nodes("block_parameters", "lambda_parameters"):
        assert parameters.parent
        new_names = {name.text: f"_{number}" for number, name in enumerate(parameters.named_children, 1)}
        uses = build_substitution_edits(parameters.parent, new_names, rules)
        edits = [use for use in uses if use.start >= parameters.end]
        yield merge_edits(program.code, [parameters.build_edit(""), *edits])


def use_character_literal(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("string"):
        if len(node.text) == 3 and node.text[1] != " ":
            yield node.build_edit("?" + node.text[1])
        if "\\n" in node.text:
            yield node.build_edit("$/" if len(node.text) == 4 else node.text.replace("\\n", "\n"))


def convert_list_to_string(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("array", "string_array"):
        words = node.text[3:-1].split()
        if node.kind == "array":
            are_strings = all(item.kind == "string" for item in node.named_children)
            words = [item.text[1:-1] for item in node.named_children] if are_strings else []
        if len(words) > 1:
            yield node.build_edit(f"%w[{' '.join(words)}]")
            yield node.build_edit(f"'{''.join(words)}'")


CALL_TEMPLATES = {
    LibraryCall.LENGTH: "{}.size",
    LibraryCall.FIRST: "{}[0]",
    LibraryCall.LAST: "{}[-1]",
    LibraryCall.SUM: "{}.sum",
    LibraryCall.MAX: "{}.max",
    LibraryCall.MIN: "{}.min",
    LibraryCall.LONGEST: "{}.max_by(&:size)",
    LibraryCall.SHORTEST: "{}.min_by(&:size)",
    LibraryCall.SORTED: "{}.sort",
    LibraryCall.UNIQUE: "{}.uniq",
    LibraryCall.REVERSED: "{}.reverse",
    LibraryCall.FLATTENED: "{}.flatten",
    LibraryCall.JOINED: "{} * ''",
    LibraryCall.SPACE_JOINED: "{} * ' '",
    LibraryCall.CHARACTERS: "{}.chars",
    LibraryCall.SORTED_CHARACTERS: "{}.chars.sort",
    LibraryCall.WORDS: "{}.split",
    LibraryCall.REVERSED_STRING: "{}.reverse",
    LibraryCall.UPPER: "{}.upcase",
    LibraryCall.LOWER: "{}.downcase",
    LibraryCall.SWAPPED_CASE: "{}.swapcase",
    LibraryCall.TO_INTEGER: "{}.to_i",
    LibraryCall.TO_STRING: "{}.to_s",
    LibraryCall.BINARY: "'%b' % {}",
    LibraryCall.DIGITS: "{}.digits.reverse",
    LibraryCall.ABSOLUTE: "{}.abs",
    LibraryCall.LISTS_EQUAL: "{} == {}",
    LibraryCall.COUNT: "{}.count({})",
    LibraryCall.CONTAINS: "{}.include?({})",
}


LANGUAGE_RULES = LanguageRules(
    name="ruby",
    grammar=GRAMMAR,
    normalize_layout=normalize_layout,
    minify_layout=minify_layout,
    rewrites={
        RewritePhase.FIRST: [
            use_brace_block,
            convert_method_to_lambda,
            convert_branches_to_ternaries,
            convert_list_to_string,
            add_call_parentheses,
        ],
        RewritePhase.LAST: [remove_call_parentheses, use_numbered_parameters, use_character_literal],
    },
    is_compound=PRECEDENCE.is_compound,
    is_expression=PRECEDENCE.is_expression,
    is_variable=_is_variable,
    is_bound=_is_bound,
    statement_terminator="",
    sequence_separator="; ",
    recursion_templates={
        "_f = ->_P{ _I; while _c do _S end; _e }": "_f = ->_P, _D{ _c ? _f[_N] : _e }",
        "_f = ->_P{ _I; (_S) while _c; _e }": "_f = ->_P, _D{ _c ? _f[_N] : _e }",
    },
    operator_alternatives={
        "&&": ["&"],
        "||": ["|"],
        "and": ["&&"],
        "or": ["||"],
        "===": ["=="],
        "==": ["<", ">"],
        "!=": ["<", ">"],
        "<=": ["<"],
        ">=": [">"],
        "...": [".."],
    },
    operators=[
        *arithmetic.build_common_operators(arithmetic.COMPARISON_BELOW_BITWISE),
        BinaryOperator("%", arithmetic.MULTIPLICATIVE, operator.mod),
        BinaryOperator("/", arithmetic.MULTIPLICATIVE, operator.floordiv),
    ],
    build_probe=_build_probe,
    call_templates=CALL_TEMPLATES,
    build_function=lambda parameters, body: f"f = ->{', '.join(parameters)}{{ {body} }}",
)
