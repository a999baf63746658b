"""Match syntax patterns and expand templates. Both are code that contains metavariables:

    _a   any expression               _x _y _z _i _j _r _f   an identifier
    _S   zero or more sibling nodes   _m _n                  a decimal integer
    _O   exactly one statement        _M                     one or more statements

Other lowercase letters behave as `_a`, and other uppercase letters as `_S`. In a template, `_n_plus_1` and
`_n_minus_1` are computed, and a metavariable that the pattern did not bind becomes an unused identifier.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from verifier.shortening.language_rules import LanguageRules
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, apply_edits, shift_indentation

NAME_METAVARIABLES = frozenset({"_x", "_y", "_z", "_i", "_j", "_r", "_f"})
NUMBER_METAVARIABLES = frozenset({"_m", "_n"})
OFFSETS_BY_SUFFIX = {"": 0, "_plus_1": 1, "_minus_1": -1}
SINGLE_STATEMENT_METAVARIABLE, NONEMPTY_SEQUENCE_METAVARIABLE = "_O", "_M"
NEWLINE_MARKER = "¶"

Bindings = Mapping[str, Sequence[SyntaxNode]]


class TemplateExpansionError(Exception):
    """A template cannot be expanded with the given bindings."""


class Metavariable(NamedTuple):
    name: str
    node: SyntaxNode


class SyntaxPattern:
    def __init__(self, text: str, rules: LanguageRules) -> None:
        self.language_rules = rules
        text = text.replace(NEWLINE_MARKER, "\n")
        # In parentheses, an expression cannot be parsed as a declaration or a block.
        self.program = ParsedProgram(f"({text}){rules.statement_terminator}", rules.grammar)
        node = None if self.program.has_error else self.program.root.children[0]
        if node and rules.is_expression(node) and node.parenthesis_spans:
            node.parenthesis_spans = node.parenthesis_spans[:-1]
            node.outer_start, node.outer_end = 1, 1 + len(text)
        else:
            code = rules.normalize_layout(text + rules.statement_terminator)
            self.program = ParsedProgram(code, rules.grammar)
        if self.program.has_error:
            raise SyntaxError(f"pattern {text!r} is not valid {rules.name} syntax")
        self.top_level_nodes = self.program.root.children
        self.metavariables: list[Metavariable] = []
        for top_node in self.top_level_nodes:
            self._collect_metavariables(top_node)
        self.metavariable_names_by_node = {node: name for name, node in self.metavariables}

    def _collect_metavariables(self, node: SyntaxNode) -> None:
        text = node.text
        is_leaf = not node.children or node.kind == "parameter_declaration"
        if is_leaf and text[:1] == "_" and text[1:2].isalpha() and text.isidentifier():
            self.metavariables.append(Metavariable(text, node))
        elif text == "for _L in _L":  # the notation for a sequence of comprehension clauses
            self.metavariables.append(Metavariable("_L", node))
        else:
            for child in node.children:
                self._collect_metavariables(child)

    def find_matches(self, node: SyntaxNode, bindings: Bindings) -> Iterator[tuple[Bindings, Sequence[SyntaxNode]]]:
        """Yield (bindings, matched nodes) for each match that starts at `node` and extends `bindings`."""
        if len(self.top_level_nodes) == 1:
            for extended_bindings in self._match_node(self.top_level_nodes[0], node, bindings):
                yield extended_bindings, [node]
        elif node.parent and node.parent.kind in self.language_rules.grammar.block_kinds:
            siblings = node.parent.children[node.parent.children.index(node) :]
            ends_with_sequence = self._is_sequence_metavariable(self.top_level_nodes[-1])
            has_sequence = any(map(self._is_sequence_metavariable, self.top_level_nodes))
            for length in range(1, len(siblings) + 1) if has_sequence else [len(self.top_level_nodes)]:
                if length == len(siblings) or not ends_with_sequence:
                    nodes = siblings[:length]
                    for extended_bindings in self._match_sequence(self.top_level_nodes, nodes, bindings):
                        yield extended_bindings, nodes

    def _is_sequence_metavariable(self, pattern_node: SyntaxNode) -> bool:
        return self.metavariable_names_by_node.get(pattern_node, "").isupper()

    def _match_node(self, pattern_node: SyntaxNode, node: SyntaxNode, bindings: Bindings) -> Iterator[Bindings]:
        if name := self.metavariable_names_by_node.get(pattern_node):
            if self._can_bind(name, node):
                yield from _bind_metavariable(name, [node], bindings)
        elif not pattern_node.children:
            if pattern_node.is_structurally_equal(node) or (_is_empty(pattern_node) and _is_empty(node)):
                yield bindings
        elif pattern_node.kind == node.kind:
            yield from self._match_sequence(pattern_node.children, node.children, bindings)

    def _match_sequence(
        self, pattern_nodes: Sequence[SyntaxNode], nodes: Sequence[SyntaxNode], bindings: Bindings
    ) -> Iterator[Bindings]:
        if not pattern_nodes:
            if not nodes:
                yield bindings
        elif self._is_sequence_metavariable(pattern_nodes[0]):
            name = self.metavariable_names_by_node[pattern_nodes[0]]
            for length in range(len(nodes) + 1) if len(pattern_nodes) > 1 else [len(nodes)]:
                if name == SINGLE_STATEMENT_METAVARIABLE and length != 1:
                    continue
                if name == NONEMPTY_SEQUENCE_METAVARIABLE and not length:
                    continue
                for extended_bindings in _bind_metavariable(name, nodes[:length], bindings):
                    yield from self._match_sequence(pattern_nodes[1:], nodes[length:], extended_bindings)
        elif nodes:
            for extended_bindings in self._match_node(pattern_nodes[0], nodes[0], bindings):
                yield from self._match_sequence(pattern_nodes[1:], nodes[1:], extended_bindings)

    def _can_bind(self, name: str, node: SyntaxNode) -> bool:
        if name in NAME_METAVARIABLES:
            return node.kind == "identifier"
        if name in NUMBER_METAVARIABLES:
            return node.text.isdecimal()
        return node.is_named and (not node.children or self.language_rules.is_expression(node))


@cache
def compile_pattern(text: str, rules: LanguageRules) -> SyntaxPattern:
    return SyntaxPattern(text, rules)


def _is_empty(node: SyntaxNode) -> bool:
    return not node.text.strip("{ ;}\n")


def _bind_metavariable(name: str, nodes: Sequence[SyntaxNode], bindings: Bindings) -> Iterator[Bindings]:
    bound_nodes = bindings.get(name)
    if bound_nodes is None:
        yield {**bindings, name: nodes}
    elif len(bound_nodes) == len(nodes) and all(map(SyntaxNode.is_structurally_equal, bound_nodes, nodes)):
        yield bindings


class Substitution(NamedTuple):
    """A rewrite to apply inside the code that metavariables matched."""

    pattern: SyntaxPattern
    replacement: SyntaxPattern


class TemplateExpander:
    """Expands templates with the bindings of one match."""

    def __init__(
        self,
        program: ParsedProgram,
        rules: LanguageRules,
        bindings: Bindings,
        substitutions: Sequence[Substitution] = (),
        text_bindings: Mapping[str, str] | None = None,
    ) -> None:
        self.program, self.language_rules = program, rules
        self.bindings, self.substitutions = bindings, substitutions
        self.text_bindings = dict(text_bindings or {})  # for metavariables that are not in `bindings`

    def build_replacement(self, matched_nodes: Sequence[SyntaxNode], template: SyntaxPattern) -> Edit:
        first, last = matched_nodes[0], matched_nodes[-1]
        if self.program.is_statement(first):
            text = shift_indentation(self.expand_template(template), self.program.get_indent(first.start))
            return Edit(first.outer_start, last.outer_end, text + self.language_rules.statement_terminator)
        return first.build_edit(self._expand_as_operand(template))

    def expand_template(self, template: SyntaxPattern) -> str:
        program, first, last = template.program, template.top_level_nodes[0], template.top_level_nodes[-1]
        edits = [self._expand_metavariable(metavariable, program) for metavariable in template.metavariables]
        return apply_edits(program.code, edits, first.outer_start, last.outer_end)

    def _expand_as_operand(self, template: SyntaxPattern) -> str:
        text = self.expand_template(template)
        return f"({text})" if self.language_rules.is_compound(template.top_level_nodes[0]) else text

    def _expand_metavariable(self, metavariable: Metavariable, template: ParsedProgram) -> Edit:
        name, placeholder = metavariable
        nodes = self.bindings.get(name)
        if nodes is None:
            text = self._expand_unbound_metavariable(name)
        elif not name.isupper():
            text = self._render_operand(nodes[0])
        elif template.is_statement(placeholder) and not placeholder.parenthesis_spans:
            text = self._render_sequence(nodes) if nodes else self.language_rules.empty_block
            text = shift_indentation(text, template.get_indent(placeholder.start))
        elif nodes and (self.program.is_statement(nodes[0]) or placeholder.parenthesis_spans):
            text = self._render_as_sequence_expression(nodes)
        else:
            text = self._render_sequence(nodes) if nodes else ""
        return placeholder.build_edit(text) if text else _remove_with_comma(placeholder, template.code)

    def _expand_unbound_metavariable(self, name: str) -> str:
        if name[:2] in NUMBER_METAVARIABLES:
            number = int(self.bindings[name[:2]][0].text) + OFFSETS_BY_SUFFIX[name[2:]]
            return str(number) if number >= 0 else f"({number})"
        if name not in self.text_bindings:
            used_names = self.text_bindings.values()
            unused_names = [letter for letter in self.program.unused_letters if letter not in used_names]
            if not unused_names:
                raise TemplateExpansionError(f"no unused letter is left for metavariable {name}")
            self.text_bindings[name] = unused_names[0]
        return self.text_bindings[name]

    def _render_operand(self, node: SyntaxNode) -> str:
        text = apply_edits(self.program.code, self._generate_substitution_edits(node), node.start, node.end)
        return f"({text})" if self.language_rules.is_compound(node) else text

    def _render_sequence(self, nodes: Sequence[SyntaxNode]) -> str:
        edits = [edit for node in nodes for edit in self._generate_substitution_edits(node)]
        text = apply_edits(self.program.code, edits, nodes[0].outer_start, nodes[-1].outer_end)
        return shift_indentation(text, -self.program.get_indent(nodes[0].start))

    def _render_as_sequence_expression(self, statements: Sequence[SyntaxNode]) -> str:
        if not all(map(self.language_rules.is_expression, statements)):
            raise TemplateExpansionError("cannot use a non-expression statement as an expression")
        if len(statements) > 1 and not self.language_rules.sequence_separator:
            raise TemplateExpansionError(f"{self.language_rules.name} has no sequence operator")
        return (self.language_rules.sequence_separator or "").join(map(self._render_operand, statements))

    def _generate_substitution_edits(self, node: SyntaxNode) -> Iterator[Edit]:
        if not self.substitutions:
            return
        for pattern, replacement in self.substitutions:
            for bindings, _ in pattern.find_matches(node, self.bindings):
                if node.kind != "identifier" or self.language_rules.is_variable(node):
                    expander = TemplateExpander(self.program, self.language_rules, bindings)
                    expander.text_bindings = self.text_bindings
                    yield node.build_edit(expander._expand_as_operand(replacement))
                    return
        for child in node.children:
            yield from self._generate_substitution_edits(child)


def _remove_with_comma(placeholder: SyntaxNode, code: str) -> Edit:
    """Return the edit that deletes `placeholder`, which matched no nodes, and one adjacent comma."""
    if code[placeholder.end : placeholder.end + 1] == ",":
        return Edit(placeholder.start, placeholder.end + 1, "")
    prefix = code[: placeholder.start].rstrip(" ")
    return Edit(len(prefix) - 1 if prefix.endswith(",") else placeholder.start, placeholder.end, "")
