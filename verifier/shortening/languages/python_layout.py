"""Normalize and minify the layout of Python code, using `ast` because indentation is significant."""

import ast
import warnings

import tree_sitter
import tree_sitter_python
from python_minifier.module_printer import ModulePrinter

from verifier.shortening.syntax.tree import Edit, Grammar, apply_edits

GRAMMAR = Grammar(
    tree_sitter.Language(tree_sitter_python.language()),
    block_kinds=frozenset({"module", "block"}),
    quoted_kinds=frozenset({"string"}),
)
REDUNDANT_SYNTAX_QUERY = tree_sitter.Query(  # redundant characters in python-minifier's output
    GRAMMAR.language,
    """[(integer) (float)] @number
    (list_comprehension body: (parenthesized_expression (named_expression)) @walrus)
    (generator_expression body: (parenthesized_expression (named_expression)) @walrus)""",
)
KEYWORDS_ALLOWED_AFTER_NUMBER = (" and", " else", " for", " if", " in", " is", " not", " or")


def normalize_layout(code: str) -> str:
    """Return `code` with one statement per line and no `elif`, so that every `if` has the same tree."""
    tree = _parse_and_simplify(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node.orelse.append(ast.Pass())
        elif isinstance(node, ast.Starred) and not isinstance(node.value, ast.Name):
            node.value = ast.Name(f"({ast.unparse(node.value)})")  # tree-sitter binds a star too tightly
    return ast.unparse(tree).encode().decode("latin-1")


def minify_layout(code: str) -> str:
    minified: bytes = ModulePrinter()(_parse_and_simplify(code)).encode()
    text = minified.decode("latin-1")
    root = tree_sitter.Parser(GRAMMAR.language).parse(minified).root_node
    captures = tree_sitter.QueryCursor(REDUNDANT_SYNTAX_QUERY).captures(root)
    parenthesis_edits = [
        edit
        for group in captures.get("walrus", [])
        for edit in _remove_parentheses(text, group.start_byte, group.end_byte)
    ]
    space_edits = [
        Edit(number.end_byte, number.end_byte + 1, "")
        for number in captures.get("number", [])
        if text.startswith(KEYWORDS_ALLOWED_AFTER_NUMBER, number.end_byte)
        and text[number.start_byte : number.end_byte].replace(".", "").isdecimal()
        and not text.startswith("0 or", number.start_byte)  # 0o is the octal prefix
    ]
    return apply_edits(text, space_edits + parenthesis_edits)


def _remove_parentheses(text: str, start: int, end: int) -> list[Edit]:
    """Return edits that remove the parentheses of `text[start:end]`, which precedes a `for`."""
    return [Edit(start, start + 1, ""), Edit(end - 1, end, "" if text[end - 2] in ")]}'\"" else " ")]


def _parse_and_simplify(code: str) -> ast.Module:
    """Parse `code`, removing `pass` and docstrings, and flattening nested `and` and `or`."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(code.encode("latin-1"))
    for node in ast.walk(tree):
        if isinstance(node, ast.BoolOp):
            node.values = _flatten_operands(node, type(node.op))
        elif isinstance(node, ast.stmt | ast.Module | ast.ExceptHandler):
            _remove_no_op_statements(node)
    return tree


def _flatten_operands(node: ast.expr, operator_type: type[ast.boolop]) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, operator_type):
        return [operand for value in node.values for operand in _flatten_operands(value, operator_type)]
    return [node]


def _remove_no_op_statements(owner: ast.AST) -> None:
    for field_name in "body", "orelse":
        if block := getattr(owner, field_name, None):
            block[:] = [statement for statement in block if not _is_no_op(statement)]
            if not block and field_name == "body":
                block.append(ast.Expr(ast.Constant(0)))


def _is_no_op(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant(str())):
            return True
    return False
