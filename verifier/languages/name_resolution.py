"""Name resolution in a syntax tree: the free and the local names of a definition."""

import re
from collections.abc import Iterator

lazy from tree_sitter import Node

from verifier.languages.schema import GrammarConfig

DESTRUCTURING_NODE_TYPES = {
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "list_splat_pattern",
    "array_pattern",
    "left_assignment_list",
}
CLASS_NODE_TYPES = {"class_definition"}  # names declared in a class are not function locals
REGEX_MODIFIERS_NODE_TYPE = "substitution_regexp_modifiers"  # Perl's s///e evaluates its replacement
MAX_NAME_SIZE = 100
STRING_WORD_PATTERN = re.compile(r"\\[nrt]|([A-Za-z_]\w*)")  # an escape is not part of the next word


def walk_tree(root: Node, skipped_types: set[str] | None = None) -> Iterator[Node]:
    """Yield `root` and its named descendants, omitting subtrees whose type is in `skipped_types`."""
    stack = [root]
    while stack:
        node = stack.pop()
        if not skipped_types or node.type not in skipped_types:
            yield node
            stack += node.named_children


def get_text(node: Node) -> str:
    """Return the text of `node`, or an empty string if it is too long to be a name. This avoids copies."""
    is_short = node.end_byte - node.start_byte < MAX_NAME_SIZE
    return (node.text or b"").decode(errors="replace") if is_short else ""


def get_name_without_sigil(name: Node) -> str:
    return get_text(name).lstrip("$&")


def find_free_names(root: Node, syntax: GrammarConfig) -> Iterator[Node]:
    """Yield the names under `root` that are neither attributes nor local to a function, block or loop."""
    stack = [(root, frozenset[str]())]
    bodies_to_bind: dict[Node, Node] = {}  # maps each unvisited body to its function
    while stack:
        node, bound_names = stack.pop()
        if node in bodies_to_bind:
            bound_names = _bind_local_names(bodies_to_bind.pop(node), node, bound_names, syntax)
        if node.type in syntax.scopes:
            # A function's default values are evaluated outside its scope.
            if node.type not in (*syntax.named, *syntax.anonymous):
                bound_names = _bind_local_names(node, node, bound_names, syntax)
            elif body := node.child_by_field_name("body"):
                bodies_to_bind[body] = node
        if node.type in syntax.names and get_text(node) not in bound_names:
            yield node
        if parameter := node.child_by_field_name("parameter"):
            bound_names |= {get_text(parameter)}
        attribute = node.child_by_field_name("attribute")
        # In Ruby's `f(n)`, a local variable does not shadow the method.
        if (method := node.child_by_field_name("method")) and get_text(method) in bound_names:
            yield method
        children = [child for child in node.named_children if child != attribute]
        for binder in (child for child in children if child.type in syntax.binders):
            # A loop's iterable and a parameter's default are evaluated before the names are bound.
            targets = _get_binding_targets(binder, syntax)
            stack += [(part, bound_names) for part in _get_parts_outside(binder, targets)]
            bound_names |= set(map(get_text, targets))
        stack += [(child, bound_names) for child in children if child.type not in syntax.binders]


def _bind_local_names(scope: Node, body: Node, bound_names: frozenset[str], syntax: GrammarConfig) -> frozenset[str]:
    """Return `bound` with the names that `body`, the contents of `scope`, declares."""
    local_names, global_names, stack = set[str](), set[str](), [body]
    while stack:
        node = stack.pop()
        is_nested = node != scope and (node.type in syntax.scopes or node.type in CLASS_NODE_TYPES)
        if node.type == "global_statement":
            global_names.update(map(get_text, node.named_children))
        elif node.type in syntax.declarations and (not is_nested or node.type in syntax.named):
            local_names.update(map(get_text, _find_declared_names(node, syntax)))
        if not is_nested:
            stack += node.named_children
    return (bound_names | local_names) - global_names if local_names or global_names else bound_names


def _find_declared_names(declaration: Node, syntax: GrammarConfig) -> Iterator[Node]:
    if declaration.type == "for_in_statement" and not declaration.child_by_field_name("kind"):
        return  # without `let`, `const` or `var`, JavaScript assigns to the outer name
    target = declaration.child_by_field_name("left") or declaration.child_by_field_name("name")
    stack = [target] if target else []
    while stack:
        if (node := stack.pop()).type in DESTRUCTURING_NODE_TYPES:
            stack += node.named_children
        elif node.type in syntax.names:
            yield node


def _get_binding_targets(binder: Node, syntax: GrammarConfig) -> set[Node]:
    left = binder.child_by_field_name("left")
    parts = [left, *left.named_children] if left else binder.named_children
    return {node for part in parts for node in (part, *part.named_children[:1]) if node.type in syntax.names}


def _get_parts_outside(binder: Node, targets: set[Node]) -> Iterator[Node]:
    """Yield the subtrees of `binder` that contain everything except `targets`."""
    for child in binder.named_children:
        if targets.isdisjoint([child, *child.named_children]):
            yield child
        elif child not in targets:
            yield from (part for part in child.named_children if part not in targets)


def find_string_references(
    definitions: dict[str, list[Node]], references: dict[str, set[str]], syntax: GrammarConfig
) -> dict[str, set[str]]:
    """Return, for each definition that uses reflection, the words of the strings that it may evaluate.

    Reflection through an alias counts, as do strings in the variables that the definition references.
    """
    nodes = {name: [node for root in roots for node in walk_tree(root)] for name, roots in definitions.items()}
    reflective_names = {name for name in nodes if any(is_reflection(node, syntax) for node in nodes[name])}
    if not reflective_names:
        return {}
    function_types = {*syntax.anonymous, *syntax.named}
    variables = {name for name in nodes if not any(node.type in function_types for node in nodes[name])}
    words = {name: _find_string_words(nodes[name], syntax) for name in nodes}
    string_references = {}
    for name in nodes:
        if name in reflective_names or references[name] & reflective_names:
            local_names = {
                get_name_without_sigil(node) for node in nodes[name] if node.type in syntax.names
            } - references[name]
            sources = [name, *references[name] & variables]
            string_references[name] = {word for source in sources for word in words[source]} - local_names
    return string_references


def _find_string_words(nodes: list[Node], syntax: GrammarConfig) -> set[str]:
    texts = ((node.text or b"").decode(errors="replace") for node in nodes if node.type in syntax.strings)
    return {word for text in texts for word in STRING_WORD_PATTERN.findall(text) if word}


def is_reflection(node: Node, syntax: GrammarConfig) -> bool:
    if node.type == REGEX_MODIFIERS_NODE_TYPE:
        return "e" in get_text(node)
    return node.type in syntax.reflection or get_text(node) in syntax.reflection


def mask_definition(definition: Node, code: bytes, free_names: set[Node], syntax: GrammarConfig) -> bytes:
    """Return the text of `definition`, with local names, comments and multi-word strings masked."""
    offset = definition.start_byte
    text = bytearray(code[offset : definition.end_byte])
    may_evaluate_strings = any(get_text(name) in syntax.reflection for name in free_names)
    masked_nodes, attributes = [], set()
    for node in walk_tree(definition):
        attributes.add(node.child_by_field_name("attribute"))
        if node.type == "string" and not may_evaluate_strings:
            contents = (child for child in node.named_children if child.type == "string_content")
            masked_nodes += [content for content in contents if b" " in (content.text or b"")]
        elif node.type == "comment" or (
            node.type in syntax.names and node not in free_names and node not in attributes
        ):
            masked_nodes.append(node)
    for node in masked_nodes:
        text[node.start_byte - offset : node.end_byte - offset] = b" " * (node.end_byte - node.start_byte)
    return bytes(text)
