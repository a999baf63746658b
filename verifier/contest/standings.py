"""Compute each author's points and rank."""

from bisect import bisect_left
from fractions import Fraction
from typing import NamedTuple

from verifier.contest.config import Hole
from verifier.judging.report import Report

MAX_HOLE_POINTS = 1000


class SubmissionResult(NamedTuple):
    author: str
    report: Report


class JudgedHole(NamedTuple):
    hole: Hole
    results: list[SubmissionResult]  # best first

    def get_size(self, result: SubmissionResult) -> int:
        return result.report.chars if self.hole.rank_by == "chars" else result.report.bytes

    def compute_points(self) -> dict[str, Fraction]:
        """Return the points of each author's best accepted entry, as fractions so that ties are exact."""
        accepted = sorted((self.get_size(result), result.author) for result in self.results if result.report.accepted)
        points: dict[str, Fraction] = {}
        for size, author in accepted:
            min_size, _ = accepted[0]
            points.setdefault(author, MAX_HOLE_POINTS * (Fraction(min_size, size) if size else Fraction(1)))
        return points


class Standing(NamedTuple):
    rank: int
    author: str
    points: Fraction
    points_by_hole: list[Fraction | None]


def compute_standings(holes: list[JudgedHole]) -> list[Standing]:
    """Return every author's standing, in descending order of points. Ties share a rank."""
    hole_points = [hole.compute_points() for hole in holes]
    authors = {result.author for hole in holes for result in hole.results}
    totals = {author: Fraction(sum(points.get(author, 0) for points in hole_points)) for author in authors}
    ranked_authors = sorted(authors, key=lambda author: (-totals[author], author))
    negated_totals = [-totals[author] for author in ranked_authors]
    return [
        Standing(
            rank=bisect_left(negated_totals, -totals[author]) + 1,
            author=author,
            points=totals[author],
            points_by_hole=[points.get(author) for points in hole_points],
        )
        for author in ranked_authors
    ]
