"""The combatants other than characters: squads built from templates, and crewed machines."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.catalogue import ProductId
from gmdesk_rules.games.overlords.state.characters import AbilitySheet, CharacterId, CombatantEntity, ParticipantId
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.ships import CompartmentId
from gmdesk_rules.games.overlords.state.values import Amount

MAX_MEMBER_COUNT = 10**6

type TemplateId = Annotated[str, Ref("overlords.templates")]
type SquadId = Annotated[str, OwnedRef("overlords.squads")]
type MachineId = Annotated[str, OwnedRef("overlords.machines")]
type Headcount = Annotated[int, Field(ge=0, le=MAX_MEMBER_COUNT)]


class SheetTemplate(AbilitySheet):
    table = "overlords.templates"
    noun = say("template")
    heading = say("Templates")
    is_in_setup = True


class Squad(CombatantEntity):
    """Each member carries one of each piece of its gear."""

    table = "overlords.squads"
    noun = say("squad")
    heading = say("Squads")
    creation_verb = "muster"

    members: dict[TemplateId, Headcount] = field("Members", "Templates with their counts.", default_factory=dict)
    commander: CharacterId | None = field("Commander", "Empty: it fights as a rabble.", default=None)
    drones: bool = field("Drones", "The commander operates them with his own skills.", default=False)
    fallen: Amount = field("Fallen", default=0)


class Machine(CombatantEntity):
    """One vehicle or ship in service."""

    table = "overlords.machines"
    noun = say("machine")
    heading = say("Machines")
    creation_verb = "launch"

    design: ProductId = field("Design")
    crew: list[ParticipantId] = field("Crew", default_factory=list)
    posts: dict[ParticipantId, Skill] = field(
        "Stations", "The one skill that each operator gives a ship. Empty: his best.", default_factory=dict
    )
    holes: dict[CompartmentId, Amount] = field("Damage to compartments", default_factory=dict)
    taken: Annotated[dict[str, str], OpaqueField()] = field("Taken", default_factory=dict)
    """The side that has seized each compartment; an empty id stands for the master's own fighters."""
