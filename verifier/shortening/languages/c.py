"""Language rules and rewrites for C, as gcc compiles it without optimization.

The grammar cannot parse a declaration with no type, so an implicit `int` is written `$` until minification.
"""

from collections.abc import Iterator, Sequence

import tree_sitter
import tree_sitter_c

from verifier.shortening.language_rules import BinaryOperator, LanguageRules, RewritePhase
from verifier.shortening.passes import layout
from verifier.shortening.passes.layout import PrecedenceLevel, PrecedenceTable
from verifier.shortening.syntax.tree import Edit, Grammar, ParsedProgram, SyntaxNode, apply_edits, merge_edits
from verifier.shortening.syntax.variables import parenthesize_if_compound
from verifier.shortening.synthesis import arithmetic
from verifier.shortening.synthesis.compositions import LibraryCall

IMPLICIT_INT_MARKER = "$"
GRAMMAR = Grammar(
    tree_sitter.Language(tree_sitter_c.language()),
    block_kinds=frozenset({"translation_unit", "compound_statement"}),
    quoted_kinds=frozenset(
        {"string_literal", "char_literal", "preproc_include", "preproc_def", "preproc_function_def"}
    ),
)
ATOM_KINDS = frozenset(
    {"identifier", "number_literal", "string_literal", "char_literal", "true", "false", "null"}
    | {"call_expression", "subscript_expression", "field_expression"}
)
AMBIGUOUS_CHARACTER_PAIRS = frozenset({"++", "--", "/*", "&&"})


def _get_special_level(node: SyntaxNode) -> PrecedenceLevel | None:
    if node.kind == "pointer_expression" and node.parent_kind == "update_expression":
        is_postfix_operand = node.parent and node is node.parent.children[0]  # as in (*p)++
        return PrecedenceLevel.CONDITIONAL if is_postfix_operand else None
    return None


PRECEDENCE = PrecedenceTable(
    binary_operator_groups=("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"),
    levels_by_kind={
        "comma_expression": PrecedenceLevel.SEQUENCE,
        "assignment_expression": PrecedenceLevel.ASSIGNMENT,
        "conditional_expression": PrecedenceLevel.CONDITIONAL,
        "unary_expression": PrecedenceLevel.UNARY,
        "pointer_expression": PrecedenceLevel.UNARY,
        "cast_expression": PrecedenceLevel.UNARY,
        "sizeof_expression": PrecedenceLevel.UNARY,
        "update_expression": PrecedenceLevel.UNARY,
    },
    else_branch_level=PrecedenceLevel.CONDITIONAL,
    atom_kinds=ATOM_KINDS,
    get_special_level=_get_special_level,
)


def normalize_layout(code: str) -> str:
    program = ParsedProgram(code, GRAMMAR)
    parenthesis_edits = [] if program.has_error else PRECEDENCE.remove_redundant_parentheses(program)
    return apply_edits(code, [*program.comment_removals, *parenthesis_edits, *layout.add_missing_braces(program)])


def minify_layout(code: str) -> str:
    program = ParsedProgram(normalize_layout(code), GRAMMAR)
    replacements = layout.remove_redundant_braces(program, PRECEDENCE.is_expression)
    for parameters in program.find_nodes("parameter_list"):
        replacements |= _convert_to_old_style_parameters(parameters, program)
    words = [replacements.get(token.start, token.text) for token in program.tokens if token.text != IMPLICIT_INT_MARKER]
    return layout.join_tokens(list(filter(None, words)), AMBIGUOUS_CHARACTER_PAIRS)


def _convert_to_old_style_parameters(parameters: SyntaxNode, program: ParsedProgram) -> dict[int, str]:
    """Return token replacements that give K&R style, `f(s,n)char*s;`, if any parameter is an implicit int."""
    if not any(
        parameter.children[0].text == IMPLICIT_INT_MARKER
        for parameter in parameters.named_children
        if parameter.children
    ):
        return {}
    replacements: dict[int, str] = {}
    declarations = ""
    for parameter in parameters.named_children:
        tokens = [token for token in program.tokens if parameter.start <= token.start < parameter.end]
        if tokens[0].text != IMPLICIT_INT_MARKER:
            declarations += layout.join_tokens([token.text for token in tokens], AMBIGUOUS_CHARACTER_PAIRS) + ";"
            replacements |= {token.start: "" for token in tokens if token.kind != "identifier"}
    return replacements | {parameters.end - 1: ")" + declarations}


def _is_bound(name: SyntaxNode) -> bool:
    is_assigned = name.field_name == "left" and name.parent_kind == "assignment_expression"
    return is_assigned or name.field_name == "declarator" or name.parent_kind == "update_expression"


def _build_probe(expressions: Sequence[str], result: str) -> str:
    values = ", ".join(f"(long)({value})" for value in expressions)
    return f'(printf("probe{" %ld" * len(expressions)}\\n", {values}), {result})'


def use_implicit_int(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Omit the type of a function, parameter or global, even if it is not `int`, which may suffice."""
    edits = []
    for node in program.find_nodes("function_definition", "parameter_declaration", "declaration"):
        type_node, declarator = node.get_child("type"), node.get_child("declarator")
        is_global = node.kind != "declaration" or node.parent is program.root
        if type_node and declarator and is_global and type_node.text != IMPLICIT_INT_MARKER:
            allows_implicit_int = declarator.kind == "identifier" or node.kind != "parameter_declaration"
            if allows_implicit_int:
                edits.append(Edit(node.start, type_node.end, IMPLICIT_INT_MARKER))
    yield from edits
    if len(edits) > 1:
        yield merge_edits(program.code, edits)


def hoist_local_variables(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Turn local variables into globals or extra parameters, which need no type."""
    for declaration in program.find_nodes("declaration"):
        function = next((node for node in declaration.iter_ancestors() if node.kind == "function_definition"), None)
        if not function:
            continue
        declarators = [declarator for declarator in declaration.named_children if declarator.field_name == "declarator"]
        names = [
            (declarator.get_child("declarator") if declarator.get_child("value") else declarator) or declarator
            for declarator in declarators
        ]
        assignments = [
            f"{name.text.lstrip('* ')} = {declarator.children[-1].text}"
            for name, declarator in zip(names, declarators)
            if declarator.get_child("value")
        ]
        assignment_edit = declaration.build_edit(
            ("; " if program.is_statement(declaration) else ", ").join(assignments) + ";"
        )
        declared_names = {node.text for node in program.nodes if _is_global_or_parameter(node, function)}
        new_names = [name.text for name in names if name.text not in declared_names]
        if not new_names:
            yield assignment_edit
            continue
        for type_name in IMPLICIT_INT_MARKER, program.code[declaration.start : declarators[0].start]:
            global_edit = Edit(function.start, function.start, f"{type_name} {', '.join(new_names)};\n")
            yield merge_edits(program.code, [global_edit, assignment_edit])
        for parameters in [node for node in function.list_subtree() if node.kind == "parameter_list"][:1]:
            existing_parameters = [
                parameter.text for parameter in parameters.named_children if parameter.text != "void"
            ]
            signature = ", ".join([*existing_parameters, *(f"{IMPLICIT_INT_MARKER} {name}" for name in new_names)])
            yield merge_edits(program.code, [parameters.build_edit(f"({signature})"), assignment_edit])


def _is_global_or_parameter(node: SyntaxNode, function: SyntaxNode) -> bool:
    """Return whether `node` declares a global or a parameter of `function`."""
    scopes = [
        ancestor for ancestor in node.iter_ancestors() if ancestor.kind in ("function_definition", "compound_statement")
    ]
    return node.field_name == "declarator" and scopes in ([], [function])


def replace_return_with_assignment(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Replace a final `return` by an assignment, which gcc evaluates in the return register."""
    for function in program.find_nodes("function_definition"):
        names = [node.text for node in program.find_nodes("identifier") if _is_global_or_parameter(node, function)]
        last_statements = function.children[-1].children[-1:]
        if last_statements and last_statements[0].kind == "return_statement" and last_statements[0].named_children:
            value = last_statements[0].named_children[0]
            for name in [name for name in names if name != value.text][:3]:
                yield last_statements[0].build_edit(f"{name} = {parenthesize_if_compound(value, rules)};")


def replace_character_with_code(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    escapes = {"\\0": 0, "\\t": 9, "\\n": 10}
    for node in program.find_nodes("char_literal"):
        content = node.text[1:-1]
        if content in escapes or len(content) == 1:
            yield node.build_edit(str(escapes[content] if content in escapes else ord(content)))


def remove_qualifier(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.find_nodes("type_qualifier", "storage_class_specifier", "preproc_include"):
        yield node.build_edit("")
    for node in program.find_nodes("sized_type_specifier", "primitive_type"):
        for type_name in "int", "long", "float":
            if len(type_name) < len(node.text) and node.parent_kind != "sized_type_specifier":
                yield node.build_edit(type_name)


CALL_TEMPLATES = {LibraryCall.LENGTH: "strlen({})", LibraryCall.TO_INTEGER: "atoi({})", LibraryCall.ABSOLUTE: "abs({})"}


LANGUAGE_RULES = LanguageRules(
    name="c",
    grammar=GRAMMAR,
    normalize_layout=normalize_layout,
    minify_layout=minify_layout,
    rewrites={
        RewritePhase.FIRST: [remove_qualifier, use_implicit_int, hoist_local_variables, replace_character_with_code],
        RewritePhase.LAST: [replace_return_with_assignment],
    },
    is_compound=PRECEDENCE.is_compound,
    is_expression=PRECEDENCE.is_expression,
    is_variable=lambda name: name.text != "main",
    is_bound=_is_bound,
    recursion_templates={"_t _f(_P){for(;_c;_U){_S;}return _e;}": "_t _f(_P){return _c?_f(_N):_e;}"},
    operator_alternatives={
        "&&": ["&", "*"],
        "||": ["|", "+"],
        "==": ["<", ">"],
        "!=": ["<", ">", "-"],
        "<=": ["<"],
        ">=": [">"],
    },
    operators=[
        *arithmetic.build_common_operators(arithmetic.COMPARISON_ABOVE_BITWISE),
        BinaryOperator("%", arithmetic.MULTIPLICATIVE, arithmetic.compute_truncated_remainder),
        BinaryOperator("/", arithmetic.MULTIPLICATIVE, arithmetic.compute_truncated_quotient),
    ],
    build_probe=_build_probe,
    call_templates=CALL_TEMPLATES,
    build_function=lambda parameters, body: f"$ f($ {', $ '.join(parameters)}) {{ return {body}; }}",
)
