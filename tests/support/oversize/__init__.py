"""Inputs that are each just past one limit, with the command that must refuse them."""

from .agents import overreaches, serving
from .documents import of_behaviors, of_files, of_scenes, of_studies, of_translations
from .imports import of_imports, of_recordings, of_terrain, of_towns
from .runs import of_calls, of_groups, of_values

__all__ = ["overreaches", "oversizes", "serving"]


def oversizes():
    for family in (of_files, of_behaviors, of_translations, of_scenes, of_studies, of_imports,
                   of_terrain, of_towns, of_recordings, of_values, of_calls, of_groups):
        yield from family()
