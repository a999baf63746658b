"""Mutation operators for a function's syntax tree, modelled on common golfing errors."""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

OPERATOR_MUTATIONS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Lt: [ast.LtE, ast.NotEq],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.LtE, ast.GtE],
    ast.NotEq: [ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitXor],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
BUILTIN_MUTATIONS = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "set": "list"}


class CodeMutation(NamedTuple):
    node: ast.AST
    field: str
    value: Any
    line_number: int
    description: str = ""  # the code before and after, for reports

    @contextlib.contextmanager
    def apply_temporarily(self) -> Iterator[None]:
        original = getattr(self.node, self.field)
        setattr(self.node, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.node, self.field, original)


def generate_mutations(definition: ast.stmt) -> Iterator[CodeMutation]:
    for parent in ast.walk(definition):
        for node in ast.iter_child_nodes(parent):
            for mutation in _generate_node_mutations(node):
                # A constant or a name alone would not identify the location.
                context_node = parent if isinstance(parent, ast.expr) and mutation.field in ("value", "id") else node
                original_code = ast.unparse(context_node)
                with mutation.apply_temporarily():
                    mutated_code = ast.unparse(context_node)
                yield mutation._replace(description=f"{original_code} -> {mutated_code}")


def _generate_node_mutations(node: ast.AST) -> Iterator[CodeMutation]:
    match node:
        case ast.Compare(left=ast.BinOp(op=ast.Mod()), ops=[ast.Eq()], comparators=[ast.Constant(value=0)]):
            yield CodeMutation(node, "ops", [ast.GtE()], node.lineno)  # `<= 0` would be an equivalent mutant
        case ast.Compare(left=ast.BinOp(op=ast.Mod()), ops=[ast.NotEq()], comparators=[ast.Constant(value=0)]):
            yield CodeMutation(node, "ops", [ast.Lt()], node.lineno)  # `> 0` would be an equivalent mutant
        case ast.Compare():
            for index, operator in enumerate(node.ops):
                for replacement in OPERATOR_MUTATIONS.get(type(operator), []):
                    yield CodeMutation(
                        node, "ops", [*node.ops[:index], replacement(), *node.ops[index + 1 :]], node.lineno
                    )
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            for replacement in OPERATOR_MUTATIONS.get(type(node.op), []):
                yield CodeMutation(node, "op", replacement(), node.lineno)
        case ast.Constant(value=bool(boolean)):
            yield CodeMutation(node, "value", not boolean, node.lineno)
        case ast.Constant(value=int(number)):
            yield CodeMutation(node, "value", number + 1, node.lineno)
            yield CodeMutation(node, "value", number - 1, node.lineno)
        case ast.Name(id=name, ctx=ast.Load()) if name in BUILTIN_MUTATIONS:
            yield CodeMutation(node, "id", BUILTIN_MUTATIONS[name], node.lineno)
