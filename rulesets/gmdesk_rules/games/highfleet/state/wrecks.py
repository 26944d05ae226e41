"""Wreck sites and the kinds of salvage work."""

from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.positions import MapHex
from gmdesk_rules.games.highfleet.state.values import Count, GameTime

type _SideId = Annotated[str, Ref("sides", "clear")]


class SalvageWork(Choice):
    SURVIVORS = "survivors"
    FUEL = "fuel"
    PARTS = "spare parts"
    CIPHERS = "ciphers"


class WreckSite(Entity):
    """The wrecks of one battle."""

    table = "highfleet.sites"
    noun = say("wreck site")
    heading = say("Wreck sites")
    creation_verb = "engage"

    at: MapHex = field("Hex")
    fought: GameTime = field("Fought at", "Minutes since the campaign began.")
    winner: _SideId | None = field("Winner", "Empty: anybody may salvage.", default=None)
    wrecks: Count = field("Wrecks", default=0)
    survivors: dict[_SideId, Count] = field("Survivors", default_factory=dict)
    strangers: Count = field("Survivors of no side", default=0)
    tarkhans: list[Annotated[str, Ref("highfleet.commanders", "clear")]] = field("Tarkhans", default_factory=list)
    fuel: Count = field("Fuel, t", default=0)
    parts: Count = field("Spare parts", default=0)
    cipher: Annotated[str, Ref("highfleet.ciphers", "clear")] | None = field("Cipher in the radio rooms", default=None)
    done: list[SalvageWork] = field("Salvaged already", default_factory=list)
