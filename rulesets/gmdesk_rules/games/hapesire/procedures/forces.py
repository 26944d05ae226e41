"""The preconditions that actions on armadas and armies share."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.procedures.interventions import INTERVENTION_TOPIC
from gmdesk_rules.games.hapesire.queries.fleets import find_active_battle
from gmdesk_rules.games.hapesire.state.forces import Armada, Army


def commit_force(act: Act, force: Army | Armada) -> None:
    """Mark `force` as having fought in the current slot, and require that it has not yet (HP-02)."""
    act.require(not force.busy, "HP-02", say("{name} has fought in this slot. Go on to the next one.", name=force.name))
    force.busy = True


def require_army_present(act: Act, army: Army) -> None:
    text = say("{name} is not ready: {posture}.", name=army.name, posture=messages.format_posture(act.world, army))
    act.require(army.is_present, "HP-02", text)


def require_armada_out_of_battle(act: Act, armada_id: str) -> Armada:
    """Return the armada `armada_id`, and require that it has no active battle."""
    armada = act.world[Armada][armada_id]
    act.require(not find_active_battle(act.world, armada_id), "HP-03", say("{name} is in a battle.", name=armada.name))
    return armada


def require_nonzero_count(counts: dict[str, int]) -> None:
    if not any(counts.values()):
        raise InputError(say("At least one count must be above 0."))


def require_same_location(
    act: Act, first_name: str, first_planet_id: str | None, second_name: str, second_planet_id: str | None, rule: str
) -> None:
    text = say(
        "They are apart. {one}: {here}; {other}: {there}.",
        one=first_name,
        here=messages.format_location(act.world, first_planet_id),
        other=second_name,
        there=messages.format_location(act.world, second_planet_id),
    )
    act.require(first_planet_id == second_planet_id, rule, text)


def commit_army(act: Act, army_id: str) -> Army:
    """Return the army `army_id` after checking that it can fight, and commit it for the current slot."""
    army = act.world[Army][army_id]
    if not any(army.units.values()):
        raise RuleViolationError(say("{name} has no units.", name=army.name), "HP-15")
    require_army_present(act, army)
    commit_force(act, army)
    act.remove_stop(INTERVENTION_TOPIC, army)
    return army
