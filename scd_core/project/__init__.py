"""The project file, its history, and the workflow that pages and commands both call."""

from scd_core.project.store import Project, StaleError
from scd_core.project.summary import State, Summary

__all__ = ["Project", "StaleError", "State", "Summary"]
