"""Exporting a project's documents, with their suggestions up to date."""

from collections.abc import Hashable
from typing import NamedTuple

from scd_core.formats import writing
from scd_core.formats.writing import Export, Style
from scd_core.progress import Progress, portion, quiet
from scd_core.project.store import Project
from scd_core.project.suggesting import Suggester, refresh
from scd_core.text.document import Document

_SAMPLE = 5


class Order(NamedTuple):
    ids: tuple[str, ...] | None
    """None means all."""
    to: str
    style: Style


def export(project: Project, order: Order, progress: Progress = quiet) -> Export:
    refresh(project, portion(progress, 0, 0.5))
    documents, rest = project.documents(order.ids), portion(progress, 0.5, 1)
    return writing.export(documents, order.to, order.style, project.sources.get, progress=rest)


def state(project: Project) -> Hashable:
    """Changes whenever an export would."""
    return project.edited, Suggester.in_use(project).basis


def sample(project: Project, order: Order) -> list[Document]:
    """The first documents, arranged as the export has them."""
    documents = project.documents(order.ids and order.ids[:_SAMPLE])[:_SAMPLE]
    return writing.arranged(documents, order.to, order.style, lambda notice: None)
