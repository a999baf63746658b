"""Language rules and rewrites for JavaScript."""

from collections.abc import Iterator, Sequence

import tree_sitter
import tree_sitter_javascript

from verifier.shortening.language_rules import BinaryOperator, LanguageRules, RewritePhase
from verifier.shortening.passes import layout
from verifier.shortening.passes.layout import PrecedenceLevel, PrecedenceTable
from verifier.shortening.syntax.tree import Edit, Grammar, ParsedProgram, SyntaxNode, apply_edits, merge_edits
from verifier.shortening.syntax.variables import parenthesize_if_compound
from verifier.shortening.synthesis import arithmetic
from verifier.shortening.synthesis.compositions import LibraryCall

GRAMMAR = Grammar(
    tree_sitter.Language(tree_sitter_javascript.language()),
    block_kinds=frozenset({"program", "statement_block"}),
    quoted_kinds=frozenset({"string", "template_string", "regex"}),
)
ATOM_KINDS = frozenset(
    {"identifier", "number", "true", "false", "null", "undefined", "array", "object", "array_pattern"}
    | {"call_expression", "member_expression", "subscript_expression", "new_expression"}
    | GRAMMAR.quoted_kinds
)
DECLARATION_KINDS = ("lexical_declaration", "variable_declaration")
SEMICOLON_TERMINATED_KINDS = frozenset(
    {"return_statement", "break_statement", "continue_statement", "throw_statement", *DECLARATION_KINDS}
)
AMBIGUOUS_CHARACTER_PAIRS = frozenset({"++", "--", "//", "/*", "<!"})


def _get_special_level(node: SyntaxNode) -> PrecedenceLevel | None:
    if node.kind == "object" and node.field_name in ("body", "object"):
        return PrecedenceLevel.ALWAYS_PARENTHESIZED  # otherwise its brace may start a block
    if node.kind == "number" and node.field_name == "object":
        return PrecedenceLevel.UNARY  # otherwise the dot is a decimal point
    return None


PRECEDENCE = PrecedenceTable(
    binary_operator_groups=(
        *("|| ??", "&&", "|", "^", "&", "== != === !=="),
        *("< > <= >= in instanceof", "<< >> >>>", "+ -", "* / %", "**"),
    ),
    levels_by_kind={
        "sequence_expression": PrecedenceLevel.SEQUENCE,
        "assignment_expression": PrecedenceLevel.ASSIGNMENT,
        "augmented_assignment_expression": PrecedenceLevel.ASSIGNMENT,
        "arrow_function": PrecedenceLevel.ASSIGNMENT,
        "function_expression": PrecedenceLevel.ASSIGNMENT,
        "yield_expression": PrecedenceLevel.ASSIGNMENT,
        "ternary_expression": PrecedenceLevel.CONDITIONAL,
        "unary_expression": PrecedenceLevel.UNARY,
        "update_expression": PrecedenceLevel.UNARY,
        "await_expression": PrecedenceLevel.UNARY,
    },
    atom_kinds=ATOM_KINDS,
    get_special_level=_get_special_level,
)


def normalize_layout(code: str) -> str:
    """Return `code` with explicit braces, semicolons and parentheses around parameters."""
    program = ParsedProgram(code, GRAMMAR)
    edits = [*program.comment_removals, *PRECEDENCE.remove_redundant_parentheses(program)]
    for node in program.nodes:
        if node.field_name == "parameter":
            edits.append(node.build_edit(f"({node.text})"))
        needs_semicolon = node.kind in SEMICOLON_TERMINATED_KINDS or _is_expression_statement(node)
        if needs_semicolon and code[node.outer_end - 1] != ";":
            edits.append(Edit(node.outer_end, node.outer_end, ";"))
    return apply_edits(code, [*edits, *layout.add_missing_braces(program)])


def _is_expression_statement(node: SyntaxNode) -> bool:
    is_body = node.field_name in ("body", "consequence") and node.parent_kind in layout.BODY_OWNER_KINDS
    is_case = node.field_name == "body" and node.parent_kind.startswith("switch")
    is_statement = is_body or is_case or node.parent_kind in (*GRAMMAR.block_kinds, "else_clause")
    return is_statement and PRECEDENCE.is_expression(node)


def minify_layout(code: str) -> str:
    program = ParsedProgram(normalize_layout(code), GRAMMAR)
    replacements = layout.remove_redundant_braces(program, PRECEDENCE.is_expression)
    for arrow in program.find_nodes("arrow_function"):
        parameters = arrow.get_child("parameters")
        if parameters and [node.kind for node in parameters.children] == ["identifier"]:
            replacements |= {parameters.start: "", parameters.end - 1: ""}
    tokens = [token for token in program.tokens if replacements.get(token.start) != ""]
    words = [replacements.get(token.start, _render_token(token)) for token in tokens]
    for index, next_word in enumerate([*words[1:], "}"]):
        if tokens[index].text == words[index] == ";" and next_word == "}":
            words[index] = ""
    return layout.join_tokens(list(filter(None, words)), AMBIGUOUS_CHARACTER_PAIRS)


def _render_token(token: SyntaxNode) -> str:
    if token.kind == "regex" and token.parent_kind == "binary_expression":
        return token.text + " "  # otherwise a following keyword is parsed as flags
    return token.text + "\n" if token.kind == "hash_bang_line" else token.text


def _is_bound(name: SyntaxNode) -> bool:
    if name.field_name == "left":
        return name.parent_kind != "binary_expression"
    binding_kinds = "formal_parameters", "array_pattern", "rest_pattern", "update_expression"
    return name.field_name in ("name", "parameter") or name.parent_kind in binding_kinds


def _build_probe(expressions: Sequence[str], result: str) -> str:
    return f"(console.log(['probe', {', '.join(expressions)}].join(' ')), {result})"


def remove_all_declarations(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    if edits := list(remove_declaration(program, rules)):
        outermost = [edit for edit in edits if not any(other.start < edit.start < other.end for other in edits)]
        yield merge_edits(program.code, outermost)


def remove_declaration(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Remove `var`, `let` or `const`, which makes the variables implicit globals."""
    for node in program.find_nodes(*DECLARATION_KINDS):
        assignments = [child.text for child in node.named_children if child.get_child("value")]
        yield node.build_edit(("; " if program.is_statement(node) else ", ").join(assignments) + ";")
    for loop in program.find_nodes("for_in_statement"):
        if keyword := loop.get_child("kind"):
            yield keyword.build_edit("")


def use_tagged_template(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for arguments in program.find_nodes("arguments"):
        if [node.kind for node in arguments.children] == ["string"]:
            yield arguments.build_edit(f"`{arguments.children[0].text[1:-1]}`".replace("\\n", "\n"))


def use_literal_newline(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("string", "template_string"):
        if "\\n" in node.text:
            yield node.build_edit("`" + node.text[1:-1].replace("\\n", "\n") + "`")


def convert_list_to_string(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("array"):
        if len(node.named_children) > 1 and all(item.kind == "string" for item in node.named_children):
            words = [item.text[1:-1] for item in node.named_children]
            yield node.build_edit(f"'{''.join(words)}'")
            yield node.build_edit(f"'{','.join(words)}'.split`,`")


def replace_includes_with_regex(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for call in program.find_nodes("call_expression"):
        method, arguments = call.children
        is_includes = method.text.endswith(".includes")
        if is_includes and method.children[0].kind == "string" and arguments.named_children:
            letters = method.children[0].text[1:-1]
            argument = parenthesize_if_compound(arguments.named_children[0], rules)
            yield call.build_edit(f"/[{letters}]/.test({argument})")
            lowercase_letters = "".join(dict.fromkeys(letters.lower()))
            yield call.build_edit(f"/[{lowercase_letters}]/i.test({argument})")


CALL_TEMPLATES = {
    LibraryCall.LENGTH: "{}.length",
    LibraryCall.FIRST: "{}[0]",
    LibraryCall.LAST: "{}.pop()",
    LibraryCall.SUM: "eval({}.join`+`) | 0",
    LibraryCall.MAX: "Math.max(...{})",
    LibraryCall.MIN: "Math.min(...{})",
    LibraryCall.SORTED: "{}.sort((x, y) => x > y || -1)",
    LibraryCall.UNIQUE: "[...new Set({})]",
    LibraryCall.REVERSED: "{}.reverse()",
    LibraryCall.FLATTENED: "{}.flat()",
    LibraryCall.JOINED: "{}.join``",
    LibraryCall.SPACE_JOINED: "{}.join` `",
    LibraryCall.CHARACTERS: "[...{}]",
    LibraryCall.SORTED_CHARACTERS: "[...{}].sort()",
    LibraryCall.WORDS: "{}.split` `",
    LibraryCall.UPPER: "{}.toUpperCase()",
    LibraryCall.LOWER: "{}.toLowerCase()",
    LibraryCall.TO_INTEGER: "+{}",
    LibraryCall.TO_STRING: "{} + ''",
    LibraryCall.BINARY: "{}.toString(2)",
    LibraryCall.DIGITS: "[...{} + '']",
    LibraryCall.ABSOLUTE: "Math.abs({})",
    LibraryCall.LISTS_EQUAL: "{} + '' == {}",
    LibraryCall.COUNT: "{}.split({}).length - 1",
    LibraryCall.CONTAINS: "{}.includes({})",
}


LANGUAGE_RULES = LanguageRules(
    name="javascript",
    grammar=GRAMMAR,
    normalize_layout=normalize_layout,
    minify_layout=minify_layout,
    rewrites={
        RewritePhase.FIRST: [remove_all_declarations, remove_declaration, convert_list_to_string],
        RewritePhase.LAST: [use_tagged_template, use_literal_newline, replace_includes_with_regex],
    },
    is_compound=PRECEDENCE.is_compound,
    is_expression=PRECEDENCE.is_expression,
    is_variable=lambda name: True,
    is_bound=_is_bound,
    recursion_templates={
        "_f=(_P)=>{_I;for(_J;_c;_U){_S}return _e}": "_f=(_P,_D)=>_c?_f(_N):_e",
        "_f=(_P)=>{_I;for(_J;_c;_U){if(_k){return _a}_S}return _e}": "_f=(_P,_D)=>_c?_k?_a:_f(_N):_e",
    },
    operator_alternatives={
        "&&": ["&", "*"],
        "||": ["|", "+"],
        "===": ["=="],
        "!==": ["!="],
        "==": ["<", ">"],
        "!=": ["<", ">", "-", "^"],
        "<=": ["<"],
        ">=": [">"],
        "<": ["-"],
        ">": ["-"],
    },
    operators=[
        *arithmetic.build_common_operators(arithmetic.COMPARISON_ABOVE_BITWISE),
        BinaryOperator("%", arithmetic.MULTIPLICATIVE, arithmetic.compute_truncated_remainder),
    ],
    build_probe=_build_probe,
    call_templates=CALL_TEMPLATES,
    quotient_template="{} / {} | 0",
    build_function=lambda parameters, body: f"f = ({', '.join(parameters)}) => {body};",
)
