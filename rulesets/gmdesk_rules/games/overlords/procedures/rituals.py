"""The end of a failed ritual, and the aura damage that it deals (OV-23)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.procedures.fate import resolve_empty_pool
from gmdesk_rules.games.overlords.procedures.notifications import notify_defeat
from gmdesk_rules.games.overlords.procedures.points import change_points
from gmdesk_rules.games.overlords.procedures.statistics import record_lost_points
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.checks import list_team_members
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import FailedRitual


def burn_aura(act: Act, mage: Character, damage: int, *other_changes: Message) -> None:
    text = say("{name}: {changes}.", name=mage.name, changes=[change_points(mage, Pool.AURA, -damage), *other_changes])
    act.event(text, "OV-23", Severity.BAD if damage else Severity.PLAIN, audience=[mage.side])
    if damage:
        record_lost_points(act, mage.side, damage)
        was_alive = mage.is_alive
        resolve_empty_pool(act, mage, Pool.AURA)
        if was_alive and not mage.is_alive:
            notify_defeat(act, CharacterUnit.from_character(act.world, mage))


def end_failed_ritual(act: Act, ritual: FailedRitual, text: Message, severity: Severity = Severity.PLAIN) -> None:
    """Remove `ritual`, and tell `text` to its leader's side. The assistants' other sides learn only that it ended."""
    act.world[FailedRitual].remove(ritual.id)
    leader, *assistants = list_team_members(act.world, ritual.leader, ritual.assistants)
    act.event(text, "OV-23", severity, audience=[leader.side])
    other_sides = [mage.side for mage in assistants if mage.side != leader.side]
    act.tell(other_sides, say("The failed ritual of {leader} is over.", leader=leader.name), "OV-23")
