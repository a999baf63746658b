"""Instrument a reference solver's syntax tree with calls to a trace probe."""

import ast
from collections.abc import Hashable
from typing import Any

from verifier.oracles.cpu_timer import CpuTimeout

COMPARISON_OPERATORS = ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE
OVERFLOW_OPERATORS = ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift
PROBE_VARIABLE_NAME = "_golfcheck_probe"


class TraceProbe:
    """Records coverage, branch distances and integer magnitudes for instrumented code."""

    def __init__(self) -> None:
        self.reset_state(10**18)

    def reset_state(self, max_steps: int) -> None:
        self.remaining_steps = max_steps
        self.hit_counts: dict[Hashable, int] = {}
        self.branch_distances: dict[int, int] = {}
        self.left_operand: Any = None
        self.max_magnitude = 0

    def record_magnitude(self, value: Any) -> Any:
        if type(value) is int and abs(value) > self.max_magnitude:
            self.max_magnitude = abs(value)
        return value

    def record_step(self, line_number: int) -> bool:
        self.remaining_steps -= 1
        if self.remaining_steps < 0:
            raise CpuTimeout
        self.hit_counts[line_number] = self.hit_counts.get(line_number, 0) + 1
        return True

    def record_condition(self, index: int, value: Any) -> Any:
        outcome = index, bool(value)
        self.hit_counts[outcome] = self.hit_counts.get(outcome, 0) + 1
        return value

    def record_remainder(self, index: int, value: Any) -> Any:
        if type(value) is int:
            self.branch_distances[index] = value
            self.record_condition(index, value)
        return value

    def record_left_operand(self, value: Any) -> Any:
        self.left_operand = value
        return value

    def record_right_operand(self, index: int, value: Any) -> Any:
        if type(value) is int and type(self.left_operand) is int:
            distance = self.branch_distances[index] = self.left_operand - value
            outcome = index, -2 if distance < -1 else 2 if distance > 1 else distance
        else:
            outcome = index, int(self.left_operand == value)
        self.hit_counts[outcome] = self.hit_counts.get(outcome, 0) + 1
        return value


class Instrumenter(ast.NodeTransformer):
    """Inserts calls of the probe into a definition."""

    def __init__(self) -> None:
        self.line_numbers: set[int] = set()

    def _build_probe_call(self, method: str, location: ast.AST, *arguments: ast.expr | int) -> ast.expr:
        function = ast.Attribute(ast.Name(PROBE_VARIABLE_NAME, ast.Load()), method, ast.Load())
        argument_nodes = [ast.Constant(value) if isinstance(value, int) else value for value in arguments]
        return ast.copy_location(ast.Call(function, argument_nodes, []), location)

    def instrument_definition(self, definition: ast.stmt) -> None:
        self.visit(definition)


class CoverageInstrumenter(Instrumenter):
    def __init__(self) -> None:
        super().__init__()
        self.probe_site_count = 0

    def _build_step_call(self, location: ast.stmt | ast.expr) -> ast.expr:
        self.line_numbers.add(location.lineno)
        return self._build_probe_call("record_step", location, location.lineno)

    def _wrap_in_probe(self, method: str, value: ast.expr) -> ast.expr:
        self.probe_site_count += 1
        return self._build_probe_call(method, value, self.probe_site_count, value)

    def instrument_definition(self, definition: ast.stmt) -> None:
        nodes = list(ast.walk(definition))
        self.visit(definition)
        for node in nodes:
            for field_name in ("body", "orelse"):
                statements = getattr(node, field_name, None)
                if statements and isinstance(statements, list) and not isinstance(node, ast.ClassDef):
                    instrumented_pairs = [
                        (ast.Expr(self._build_step_call(statement)), statement) for statement in statements
                    ]
                    statements[:] = [statement for pair in instrumented_pairs for statement in pair]

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], COMPARISON_OPERATORS):
            return self._wrap_in_probe("record_condition", node)
        node.left = self._build_probe_call("record_left_operand", node, node.left)
        node.comparators = [self._wrap_in_probe("record_right_operand", node.comparators[0])]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return self._wrap_in_probe("record_remainder", node) if isinstance(node.op, ast.Mod) else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        node.values = [self._instrument_condition(value) for value in node.values]
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        node.test = self._instrument_condition(node.test)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs = [
            self._build_probe_call("record_step", node.iter, node.iter.lineno),
            *map(self._instrument_condition, node.ifs),
        ]
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [self._build_step_call(node), node.body])
        return node

    def _instrument_condition(self, value: ast.expr) -> ast.expr:
        return value if isinstance(value, ast.Compare) else self._wrap_in_probe("record_condition", value)


class MagnitudeInstrumenter(Instrumenter):
    """Instruments only operations that can enlarge an integer, to keep the overhead low."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return (
            self._build_probe_call("record_magnitude", node, node) if isinstance(node.op, OVERFLOW_OPERATORS) else node
        )

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return self._build_probe_call("record_magnitude", node, node)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return [node]
        return [node, ast.Expr(self._build_probe_call("record_magnitude", node, ast.Name(node.target.id, ast.Load())))]
