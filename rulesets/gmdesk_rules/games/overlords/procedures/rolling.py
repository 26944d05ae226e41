"""Rolling checks, and the dice limit of one command."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.overlords.messages import format_plain_verdict
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck
from gmdesk_rules.games.overlords.rules import checks
from gmdesk_rules.games.overlords.rules.checks import CheckResult
from gmdesk_rules.games.overlords.state.limits import MAX_DICE_PER_COMMAND


def roll_check(act: Act, planned_check: PlannedCheck, label: Value = "") -> CheckResult:
    faces = act.roll(checks.CHECK_DICE, planned_check.roller.id, planned_check.rule, label).faces
    return CheckResult(checks.sum_terms(planned_check.bonus), faces, checks.sum_terms(planned_check.difficulty))


def record_verdict(act: Act, question: Message, is_success: bool) -> None:
    """Record success or failure, without criticals, as the outcome of `question` for a forecast."""
    act.record_outcome(question, format_plain_verdict(is_success))


def get_result_severity(is_success: bool) -> Severity:
    return Severity.GOOD if is_success else Severity.BAD


def check_dice_limit(act: Act) -> bool:
    """Return whether the command has reached `MAX_DICE_PER_COMMAND`, and if so log that the run ends."""
    is_reached = len(act.faces) >= MAX_DICE_PER_COMMAND
    if is_reached:
        text = say("The run ends at the limit of {most} dice. Repeat the command to go on.", most=MAX_DICE_PER_COMMAND)
        act.event(text, severity=Severity.ALERT)
    return is_reached
