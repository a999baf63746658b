"""Format an answer's output for each input of `golfcheck run`."""

from collections.abc import Sequence

from verifier.core.cases import UNKNOWN
from verifier.core.escaping import truncate_text
from verifier.reporting.tables import format_table
from verifier.reporting.values import DisplayField, align_fields, build_comparison_fields, format_value_lines
lazy from verifier.judging.result_collection import CaseOutput

MAX_CELL_WIDTH = 60


def format_output_blocks(outputs: Sequence[CaseOutput]) -> str:
    return "\n\n".join("\n".join(align_fields(_build_output_fields(output))) for output in outputs)


def format_output_table(outputs: Sequence[CaseOutput]) -> str:
    rows = [
        [
            truncate_text(", ".join(map(repr, output.inputs.values())), MAX_CELL_WIDTH),
            truncate_text(repr(output.expected), MAX_CELL_WIDTH),
            truncate_text(output.error_message or repr(output.actual), MAX_CELL_WIDTH),
            "error" if output.error_message else "wrong" if output.failed else "ok",
        ]
        for output in outputs
    ]
    passed_count = sum(not output.failed for output in outputs)
    table = format_table(["input", "expected", "got", ""], rows, "table")
    return f"{table}\n\n{passed_count:,} of {len(outputs):,} agree."


def _build_output_fields(output: CaseOutput) -> list[DisplayField]:
    fields = [DisplayField(name, format_value_lines(value)) for name, value in output.inputs.items()]
    if output.error_message:
        fields.append(DisplayField("error", [output.error_message]))
    elif output.failed:
        fields += build_comparison_fields(output.expected, output.actual)
    else:
        fields.append(DisplayField("got", format_value_lines(output.actual)))
        fields += [] if output.expected is UNKNOWN else [DisplayField("verdict", ["agrees"])]
    return fields + ([DisplayField("stderr", output.stderr.splitlines())] if output.stderr.strip() else [])
