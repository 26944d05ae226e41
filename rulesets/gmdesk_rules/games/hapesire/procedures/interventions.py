"""The stop that asks a third empire whether its army attacks an invader (HP-15). It lasts for one slot."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.hapesire.state.forces import Army

INTERVENTION_TOPIC = "intervention"


def cancel_interventions(act: Act, army: Army) -> None:
    """Remove the stops in which `army` would be the attacker or the target."""
    for stop in act.world[Stop].where(topic=INTERVENTION_TOPIC):
        if stop.about == army.address or any(answer.values.get("enemy") == army.id for answer in stop.answers):
            act.world[Stop].remove(stop.id)


def expire_interventions(act: Act) -> None:
    """Remove all intervention stops: an army that has not answered by the end of the slot does not attack."""
    for stop in act.world[Stop].where(topic=INTERVENTION_TOPIC):
        act.world[Stop].remove(stop.id)
