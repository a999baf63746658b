"""Judge a contest one hole at a time, so that only one hole's cases are in memory."""

from verifier.contest.config import SettingsOverrides, prefix_errors
from verifier.contest.entries import HoleEntries
from verifier.contest.standings import JudgedHole, SubmissionResult
from verifier.core.seeds import generate_seed
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.reporting.progress import ProgressBar

# Lazy, because this import fails on a platform that cannot run answers.
lazy from verifier.judging.ranking import JudgeTask, judge_answers, rank_reports


def judge_contest(holes: list[HoleEntries], overrides: SettingsOverrides, private_paths: list[str]) -> list[JudgedHole]:
    """Judge `holes`. `overrides` take precedence over the contest file; no entry can read `private_paths`."""
    defaults: SettingsOverrides = {"seed": generate_seed()}
    hole_settings = []
    for entries in holes:
        with prefix_errors(f"[holes.{entries.hole.name}]"):
            hole_settings.append(Settings(**defaults | entries.hole.options | overrides))
    return [_judge_hole(entries, settings, private_paths) for entries, settings in zip(holes, hole_settings)]


def _judge_hole(entries: HoleEntries, settings: Settings, private_paths: list[str]) -> JudgedHole:
    hole, submissions = entries.hole, entries.submissions
    with prefix_errors(f"[holes.{hole.name}]"):
        judge = open_judge(hole.puzzle, settings, private_paths=private_paths)
    with judge, ProgressBar(len(submissions)) as progress_bar:
        tasks = []
        for path, _, options in submissions:
            with prefix_errors(f'[entries."{path}"]'):
                tasks.append(JudgeTask(judge.copy_with_options(**options) if options else judge, path))

        def report_progress(completed_count: float, case_count: int) -> None:
            status = f"hole {hole.name!r}: {int(completed_count):,} of {len(tasks):,}, {case_count:,} cases"
            progress_bar.update_progress(completed_count, status)

        with prefix_errors(f"[holes.{hole.name}]"):
            reports = rank_reports(judge_answers(tasks, settings.jobs, report_progress), hole.rank_by)
    authors = {submission.path: submission.author for submission in submissions}
    return JudgedHole(hole, [SubmissionResult(authors[report.file], report) for report in reports])
