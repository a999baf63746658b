"""Judge many answers on all cores, and rank them."""

import dataclasses
import hashlib
import threading
from bisect import bisect_left
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import groupby
from typing import NamedTuple

from verifier.judging.judge import Judge
from verifier.judging.report import Report, Verdict
from verifier.judging.report_builder import set_verdict
from verifier.judging.verification import VerifyOptions
from verifier.languages import detect_language
from verifier.sandbox.resource_limits import get_max_jobs
from verifier.sources.counting import FINAL_LINE_END, Source, SourceTooLargeError

# Receives the number of finished answers, including fractions of running ones, and the number of cases.
RankingProgressCallback = Callable[[float, int], None]


class JudgeTask(NamedTuple):
    judge: Judge
    path: str


def judge_answers(tasks: Sequence[JudgeTask], job_count: int, on_progress: RankingProgressCallback) -> list[Report]:
    """Return a report for each of `tasks`. Identical code is judged once, and no source stays in memory."""
    reports: dict[int, Report] = {}
    first_indices: dict[tuple[object, ...], int] = {}
    duplicate_indices: dict[int, int] = {}
    code_hashes: dict[int, bytes] = {}
    progress_by_index: dict[int, tuple[int, float]] = {}
    queue, lock = iter(enumerate(tasks)), threading.Lock()

    def record_progress(index: int, case_count: int, fraction: float) -> None:
        progress_by_index[index] = case_count, fraction

    def run_worker() -> None:
        while True:
            with lock:
                index, (judge, path) = next(queue, (-1, tasks[0]))
                if index < 0 or judge.stop_event.is_set():
                    return
                source = _load_source_or_report(judge, path)
                if isinstance(source, Report):
                    reports[index] = source
                    continue
                code_hashes[index] = _hash_code(source)
                # A final newline may be part of the program, and an extension may choose a code page.
                variant = FINAL_LINE_END in source.uncounted_parts, source.language_name, source.bytes
                key = judge.case_provider, judge.settings, source.language, code_hashes[index], variant
                if first_indices.setdefault(key, index) != index:
                    duplicate_indices[index] = first_indices[key]
                    reports[index] = judge.create_empty_report(source)
                    continue
            reports[index] = judge.verify_source(source, VerifyOptions(partial(record_progress, index)))
            progress_by_index.pop(index, None)

    job_count = min(job_count, get_max_jobs())
    with ThreadPoolExecutor(job_count) as pool:
        try:
            futures = {pool.submit(run_worker) for _ in range(min(job_count, len(tasks)))}
            on_progress(0, 0)
            while futures:
                done, futures = wait(futures, timeout=0.2, return_when="FIRST_EXCEPTION")
                for future in done:
                    future.result()
                finished, running = list(reports.values()), list(progress_by_index.values())
                case_count = sum(report.cases for report in finished) + sum(count for count, _ in running)
                on_progress(len(finished) + sum(fraction for _, fraction in running), case_count)
        except BaseException:
            for task in tasks:
                task.judge.stop_event.set()
            raise

    for index, original in duplicate_indices.items():
        own_fields = {name: getattr(reports[index], name) for name in ("file", "repeat")}
        reports[index] = dataclasses.replace(reports[original], **own_fields)
    first_files: dict[tuple[object, ...], str] = {}
    for index, code_hash in code_hashes.items():
        judge, report = tasks[index].judge, reports[index]
        context = judge.case_provider, judge.settings
        identity = *context, code_hash, report.language, report.bytes, report.verdict
        report.same_as = first_files.get(identity)
        first_files.setdefault(identity, report.file)
    return [reports[index] for index in range(len(tasks))]


def _hash_code(source: Source) -> bytes:
    return hashlib.sha256((source.named_variant or source).code).digest()


def _load_source_or_report(judge: Judge, path: str) -> Source | Report:
    """Return the source at `path`, or an error report, so that an unreadable file does not end a contest."""
    try:
        return judge.load_source(path)
    except (SourceTooLargeError, OSError) as error:
        report = judge.create_empty_report(Source(path, judge.language or detect_language(path), b""))
        reason = error.strerror if isinstance(error, OSError) else f"{error.size:,} bytes {error.reason}"
        set_verdict(report, Verdict.ERROR, reason or "")
        report.bytes = report.chars = getattr(error, "size", 0)
        return report


def rank_reports(reports: Sequence[Report], score_field: str) -> list[Report]:
    """Sort each puzzle's `reports` by `score_field`, and rank the accepted ones. Ties share a rank."""
    ranked: list[Report] = []
    for _, group in groupby(reports, key=lambda report: report.puzzle):
        rows = sorted(group, key=lambda report: (not report.accepted, getattr(report, score_field)))
        scores: list[int] = []
        scores_by_language: dict[str, list[int]] = {}
        for report in rows:
            if report.accepted:
                score = getattr(report, score_field)
                language_scores = scores_by_language.setdefault(report.language, [])
                report.rank = bisect_left(scores, score) + 1
                report.language_rank = bisect_left(language_scores, score) + 1
                scores.append(score)
                language_scores.append(score)
        ranked += rows
    return ranked
