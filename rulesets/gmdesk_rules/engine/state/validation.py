"""Validating a row against its model, with errors that the master can read."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import suggest_alternative
from gmdesk_rules.engine.state.models import Entity, Model, Row
from gmdesk_rules.engine.text import Message, say


def explain_validation_error(error: ValidationError, model: type[Model]) -> tuple[str, Message]:
    """Return the dotted name of the first invalid value in `error`, and the reason."""
    problems = error.errors()
    # A misspelt key is also a missing one, and the misspelling is the more useful error.
    first = next((problem for problem in problems if problem["type"] == "extra_forbidden"), problems[0])
    return ".".join(str(part) for part in first["loc"] if part != "[key]"), _describe_problem(first, model)


def _describe_problem(problem: ErrorDetails, model: type[Model]) -> Message:
    context = {name: str(value) for name, value in problem.get("ctx", {}).items()}
    if problem["type"] == "extra_forbidden":
        field_names = [
            name for name, info in model.model_fields.items() if not info.exclude and len(problem["loc"]) == 1
        ]
        return say("there is no such key.{hint}", hint=suggest_alternative(str(problem["loc"][-1]), field_names))
    reasons = {
        "missing": say("a value is needed."),
        "greater_than_equal": say("must be at least {ge}.", **context),
        "greater_than": say("must be more than {gt}.", **context),
        "less_than_equal": say("must be at most {le}.", **context),
        "less_than": say("must be less than {lt}.", **context),
        "string_too_short": say("must not be empty."),
        "too_short": say("needs at least {min_length}.", **context),
        "string_too_long": say("may have at most {max_length} characters.", **context),
        "enum": say("must be {expected}.", **context),
        "value_error": say("{error}.", **context),
    }
    return reasons.get(problem["type"], say("{error}.", error=problem["msg"]))


def validate_entity[E: Entity](entity_type: type[E], row: Row, display_name: str) -> E:
    try:
        return entity_type.model_validate(row)
    except ValidationError as error:
        key, reason = explain_validation_error(error, entity_type)
        where = [display_name, key] if key else display_name
        raise InputError(say("{where}: {reason}", where=where, reason=reason)) from error
