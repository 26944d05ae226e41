"""Payments from an empire's treasury."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.state.empires import Empire


def charge_treasury(act: Act, empire: Empire, cost: int, working: Message | str, rule: str) -> None:
    """Subtract `cost` from the PR of `empire`, and require that it has enough. `working` explains the cost."""
    act.add_step(say("Cost"), messages.format_resources(cost), working, rule)
    act.require(
        cost <= max(empire.resources, 0),
        rule,
        say(
            "That costs {cost} PR, and {name} has {resources}.", cost=cost, name=empire.name, resources=empire.resources
        ),
    )
    empire.resources -= cost
