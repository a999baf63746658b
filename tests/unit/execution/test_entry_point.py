import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.execution.entry_point import EntryPointError, EntryPointSelector, FunctionInfo
from verifier.languages.schema import FunctionConfig
from verifier.languages.source_analysis import SourceAnalysis


@settings(derandomize=True, database=None)
@given(st.dictionaries(st.sampled_from("fghk"), st.sets(st.sampled_from("fghk")), min_size=1))
def test_entry_point_is_a_root_of_the_reference_graph(graph):
    functions = [FunctionInfo(name, True, False, None, []) for name in graph]
    selector = EntryPointSelector(SourceAnalysis(references=graph), FunctionConfig(""), True, lambda *_: True)
    reachable = {name: {name} for name in graph}
    for _ in graph:
        reachable = {
            name: callees.union(*(graph.get(callee, ()) for callee in callees)) for name, callees in reachable.items()
        }
    roots = [name for name in graph if all(other in reachable[name] for other in graph if name in reachable[other])]
    if len(roots) > 1 and "f" not in roots:
        with pytest.raises(EntryPointError, match="--function"):
            selector.select_entry_point(functions, None)
    else:
        assert selector.select_entry_point(functions, None).name == ("f" if "f" in roots else roots[0])
