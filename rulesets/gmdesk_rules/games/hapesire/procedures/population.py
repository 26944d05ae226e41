"""Population loss, and what ends on a planet when its population reaches 0 (HP-16)."""

from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.procedures.allegiance import end_relations
from gmdesk_rules.games.hapesire.queries.armies import list_observers
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet


def require_population(act: Act, planet: Planet, rule: str) -> None:
    act.require(planet.population, rule, say("{planet} has no population.", planet=planet.name))


def cancel_pending_army(act: Act, army: Army) -> None:
    """Remove `army`, a levy or a plot on a planet with population 0, and notify its empire."""
    planet_name = act.world[Planet].get_name(army.at)
    act.world[Army].remove(army.id)
    text = say("{name} is cancelled: {planet} has no population.", name=army.name, planet=planet_name)
    act.event(text, "HP-16", Severity.BAD, audience=list_audience(act.world, [army.empire]))


def reduce_population(act: Act, planet: Planet, millions: Fraction) -> None:
    """Remove `millions` of people. At 0, cancel the planet's levies, plots, relations and enlightenment."""
    planet.population -= millions
    if planet.population or not millions:
        return
    text = say("{planet} is depopulated. It gives no income and no troops.", planet=planet.name)
    act.event(text, "HP-16", Severity.ALERT, audience=list_audience(act.world, list_observers(act.world, planet)))
    for army in act.world[Army].where(at=planet.id):
        if army.posture in (ArmyPosture.RAISING, ArmyPosture.PLOTTING):
            cancel_pending_army(act, army)
    end_relations(act, planet, None)
    planet.enlightening = 0
