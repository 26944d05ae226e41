"""The helper that the actions' suggestion hooks share."""

from collections.abc import Iterable

from gmdesk_rules.engine.state.models import Entity


def find_first_id(entities: Iterable[Entity]) -> str | None:
    return next((entity.id for entity in entities), None)
