"""Rewrites for every language that has a grammar. A rewrite's function name is also its --explain label."""

import contextlib
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence

from verifier.shortening.language_rules import LanguageRules, Rewrite, RewritePhase, RewriteStep
from verifier.shortening.passes.idioms import generate_idiom_steps
from verifier.shortening.passes.recursion import convert_loop_to_recursion
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, merge_edits, shift_indentation
from verifier.shortening.syntax.variables import (
    Assignment,
    find_loop_control_nodes,
    find_variables,
    parenthesize_if_compound,
    parse_assignment,
)

MIN_EXTRACTED_EXPRESSION_LENGTH = 3
MAX_REPLACED_EXPRESSION_LENGTH = 24


def shorten_all_names(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    if edits := [edit for renaming in _generate_renamings(program, rules) for edit in renaming]:
        yield merge_edits(program.code, edits)


def shorten_name(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for renaming in _generate_renamings(program, rules):
        yield merge_edits(program.code, renaming)


def _generate_renamings(program: ParsedProgram, rules: LanguageRules) -> Iterator[list[Edit]]:
    """Yield, for each multi-letter variable, the edits that rename it to a distinct unused letter."""
    uses = defaultdict(list)
    for node in find_variables(program.root, rules):
        uses[node.text].append(node)
    used_names = {node.text for node in program.nodes if not node.children}
    unused_letters = [
        letter for letter in [*program.unused_letters, *string.ascii_uppercase] if letter not in used_names
    ]
    for name, nodes in uses.items():
        if len(name) > 1 and unused_letters and any(map(rules.is_bound, nodes)):
            if "f" not in used_names and _is_entry_point(nodes, program):
                letter = "f"
                used_names.add(letter)
            else:
                letter = name[0] if name[0] in unused_letters else unused_letters[0]
                unused_letters.remove(letter)
            yield [node.build_edit(letter) for node in nodes]


def _is_entry_point(uses: Sequence[SyntaxNode], program: ParsedProgram) -> bool:
    """Return whether `uses` name the entry point: the last statement defines it, and no other uses it."""
    last_statement = program.root.children[-1]
    first_name = next((node for node in last_statement.list_subtree() if node.kind == "identifier"), None)
    return uses[0] is first_name and not last_statement.kind.startswith("for")


def inline_variable(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for assignment, reads in _find_assignments_with_reads(program, rules):
        edits = [read.build_edit(parenthesize_if_compound(assignment.value, rules)) for read in reads]
        yield merge_edits(program.code, [_build_statement_removal(assignment.node, program, rules), *edits])


def move_assignment_to_first_use(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for assignment, reads in _find_assignments_with_reads(program, rules):
        text = rules.assignment_template.format(
            name=assignment.name, value=parenthesize_if_compound(assignment.value, rules)
        )
        # Evaluation order may differ from source order.
        for read in reads[:3]:
            yield merge_edits(
                program.code, [_build_statement_removal(assignment.node, program, rules), read.build_edit(f"({text})")]
            )


def _find_assignments_with_reads(
    program: ParsedProgram, rules: LanguageRules
) -> Iterator[tuple[Assignment, list[SyntaxNode]]]:
    """Yield each statement `name = value`, with the reads of `name` up to its next assignment."""
    for node in program.nodes:
        assignment = parse_assignment(node, rules)
        if not assignment or assignment.operator or not node.parent or not program.is_statement(node):
            continue
        reads = []
        for statement in node.parent.children[node.parent.children.index(node) + 1 :]:
            uses = [use for use in find_variables(statement, rules) if use.text == assignment.name]
            reads += [use for use in uses if not rules.is_bound(use)]
            reassignment = parse_assignment(statement, rules)
            if reassignment and reassignment.name == assignment.name:
                break
        if reads:
            yield assignment, reads


def extract_common_subexpression(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    occurrences = defaultdict(list)
    for node in _find_value_expressions(program, rules):
        if len(node.text) >= MIN_EXTRACTED_EXPRESSION_LENGTH and not program.is_statement(node):
            occurrences[node.text].append(node)
    for name in program.unused_letters[:1]:
        for text, nodes in occurrences.items():
            if len(nodes) < 2 or (len(nodes) - 1) * len(text) < len(nodes) + 2:
                continue
            value = parenthesize_if_compound(nodes[0], rules)
            edits = [node.build_edit(name) for node in nodes]
            for index, node in enumerate(nodes[:2]):
                definition = node.build_edit(f"({rules.assignment_template.format(name=name, value=value)})")
                yield merge_edits(program.code, [*edits[:index], definition, *edits[index + 1 :]])
            for statement in filter(program.is_statement, nodes[0].iter_ancestors()):
                if statement.end >= nodes[-1].end or statement.parent is program.root:
                    line = shift_indentation(
                        f"{name} = {value}{rules.statement_terminator}\n", program.get_indent(statement.start)
                    )
                    yield merge_edits(program.code, [Edit(statement.outer_start, statement.outer_start, line), *edits])


def convert_switch_to_branches(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for switch in program.find_nodes("switch_statement"):
        subject, text, tests = parenthesize_if_compound(switch.named_children[0], rules), "", []
        for case in switch.named_children[-1].named_children:
            value = case.get_child("value")
            tests += [f"{subject} == {parenthesize_if_compound(value, rules)}"] if value else []
            if body := [part for part in case.named_children if part is not value]:
                statements = "".join(
                    program.code[node.outer_start : node.outer_end] for node in body if node.text != "break;"
                )
                text += f"if ({' || '.join(tests)}) {{{statements}}} else " if value else f"{{{statements}}}"
                tests = []
        yield switch.build_edit(text.removesuffix(" else "))


def reorder_statements(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    code = program.code
    for block in program.find_nodes(*rules.grammar.block_kinds):
        for first, second in zip(block.children, block.children[1:]):
            edits = [
                Edit(first.outer_start, first.outer_end, code[second.outer_start : second.outer_end]),
                Edit(second.outer_start, second.outer_end, code[first.outer_start : first.outer_end]),
            ]
            if "return" not in second.kind:
                yield merge_edits(code, edits)


def remove_statement(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in filter(program.is_statement, program.nodes):
        if node.parent and len(node.parent.children) > 1:
            yield _build_statement_removal(node, program, rules)


def unwrap_block(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Replace an `if`, loop or `try` statement by one of its blocks."""
    for block in program.find_nodes(*rules.grammar.block_kinds):
        owner = next(filter(program.is_statement, block.iter_ancestors()), None)
        if owner and block.children and owner.parent is not program.root:
            first, last = block.children[0], block.children[-1]
            shift = program.get_indent(owner.start) - program.get_indent(first.start)
            text = shift_indentation(program.code[first.outer_start : last.outer_end], shift)
            yield Edit(owner.outer_start, owner.outer_end, text)


def replace_with_subexpression(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    values = set(_find_value_expressions(program, rules))
    for node in program.nodes:
        is_function = node.kind.endswith(("lambda", "function"))
        if node in values and node.parent is not program.root and not is_function:
            is_operation = "binary" in node.kind or "operator" in node.kind
            for operand in _find_outermost_operands(node, values):
                if is_operation or operand.field_name not in ("function", "left"):
                    yield node.build_edit(parenthesize_if_compound(operand, rules))


def _find_outermost_operands(node: SyntaxNode, values: set[SyntaxNode]) -> Iterator[SyntaxNode]:
    for child in node.children:
        if child in values and not (child.field_name == "function" and child.children):
            yield child
        elif child.kind not in ("block", "statement_block"):
            yield from _find_outermost_operands(child, values)


def remove_argument_or_clause(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Remove an argument, a parameter or a filter clause. Items of a literal are data, and are kept."""
    for node in program.nodes:
        if node.kind == "if_clause":
            yield node.build_edit("")
        elif "argument" in node.kind or "parameter" in node.kind or node.kind == "sequence_expression":
            items = node.named_children
            if len(items) == 1 and node.text.startswith("("):
                yield Edit(items[0].outer_start, items[0].outer_end, "")
            for previous, item in zip(items, items[1:]):
                yield Edit(previous.outer_end, item.outer_end, "")


def replace_operator(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.nodes:
        if len(node.children) == 3 and not node.children[1].is_named:
            left, operator, right = node.children
            for alternative in rules.operator_alternatives.get(operator.text, ()):
                operands = (parenthesize_if_compound(operand, rules) for operand in (left, right))
                yield node.build_edit("(" + f" {alternative} ".join(operands) + ")")
                # Without parentheses the new operator may bind differently, and still be correct.
                if rules.is_compound(left) or rules.is_compound(right):
                    yield operator.build_edit(alternative)


def remove_parentheses(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for node in program.nodes:
        if node.parenthesis_spans and node.parent and rules.is_compound(node.parent):
            yield Edit(node.parenthesis_spans[-1].start, node.parenthesis_spans[-1].stop, node.text)


def replace_with_variable_or_constant(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    """Replace an empty literal by a variable or 0, and a short compound expression by 0 or 1."""
    variable_names = dict.fromkeys(node.text for node in find_variables(program.root, rules) if rules.is_bound(node))
    for node in _find_value_expressions(program, rules):
        is_small = 1 < len(node.text) <= MAX_REPLACED_EXPRESSION_LENGTH and node.kind != "identifier"
        if is_small and not program.is_statement(node) and node.field_name != "function":
            is_empty = node.text in ("''", '""', "[]", "{}")
            for name in [*variable_names, "0"] if is_empty else ["0", "1"] if node.children else []:
                yield node.build_edit(name)


def _find_value_expressions(program: ParsedProgram, rules: LanguageRules) -> Iterator[SyntaxNode]:
    for node in program.nodes:
        is_read = node.kind != "identifier" or (rules.is_variable(node) and not rules.is_bound(node))
        if rules.is_expression(node) and node.field_name != "name" and is_read:
            yield node


def _build_statement_removal(statement: SyntaxNode, program: ParsedProgram, rules: LanguageRules) -> Edit:
    assert statement.parent
    siblings = statement.parent.children
    if statement is not siblings[-1]:
        return Edit(statement.outer_start, siblings[siblings.index(statement) + 1].outer_start, "")
    return Edit(statement.outer_start, statement.outer_end, rules.empty_block)


REWRITES: dict[RewritePhase, list[Rewrite]] = {
    RewritePhase.FIRST: [shorten_all_names, shorten_name, inline_variable, reorder_statements],
    RewritePhase.NORMALIZATION: [convert_switch_to_branches],
    RewritePhase.LAST: [convert_loop_to_recursion, move_assignment_to_first_use, extract_common_subexpression],
    RewritePhase.SPECULATIVE: [
        remove_statement,
        unwrap_block,
        replace_with_subexpression,
        remove_argument_or_clause,
        replace_operator,
        remove_parentheses,
        replace_with_variable_or_constant,
    ],
}


def generate_rewrite_steps(program: ParsedProgram, rules: LanguageRules) -> Iterator[RewriteStep]:
    yield from generate_idiom_steps(program, rules)
    loop_control_nodes = list(find_loop_control_nodes(program, rules))
    for phase in RewritePhase:
        is_speculative = phase is RewritePhase.SPECULATIVE
        for rewrite in [*rules.rewrites.get(phase, ()), *REWRITES.get(phase, ())]:
            # A speculative edit to loop control usually causes a timeout, the most expensive failure.
            protected_nodes = loop_control_nodes if is_speculative and rewrite is not replace_operator else []
            # After a parse error, a node may lack the children that its kind implies.
            with contextlib.suppress(*((LookupError, ValueError) if program.has_error else ())):
                for edit in rewrite(program, rules):
                    if not any(edit.start < node.end and node.start < edit.end for node in protected_nodes):
                        yield RewriteStep(get_rewrite_name(rewrite), phase, edit, is_unsound=is_speculative)


def get_rewrite_name(rewrite: Rewrite) -> str:
    return rewrite.__name__.replace("_", " ").capitalize()
