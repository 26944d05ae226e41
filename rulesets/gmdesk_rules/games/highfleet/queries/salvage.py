"""The wreck sites in a hex, their deadlines and the duration of salvage work (HF-36)."""

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.rules.casualties import SURVIVAL_MINUTES
from gmdesk_rules.games.highfleet.rules.salvage import build_site_timer_id, list_remaining_work
from gmdesk_rules.games.highfleet.state.jobs import SalvageJob
from gmdesk_rules.games.highfleet.state.orders import SalvageOrder
from gmdesk_rules.games.highfleet.state.settings import SalvageRates
from gmdesk_rules.games.highfleet.state.timers import Timer
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite


def list_wreck_sites(world: World, position: Hex) -> list[WreckSite]:
    """Return the wreck sites at `position` that have work remaining, oldest first."""
    return sorted(
        (site for site in world[WreckSite].where(at=position) if list_remaining_work(site)),
        key=lambda site: site.fought,
    )


def find_wreck_site(world: World, position: Hex, order: SalvageOrder) -> WreckSite | None:
    """Return the oldest site at `position` that matches `order` and still has its work, or None."""
    candidates = (site for site in list_wreck_sites(world, position) if order.site in (None, site.id))
    return next((site for site in candidates if order.work in list_remaining_work(site)), None)


def get_salvage_deadline(world: World, site: WreckSite) -> int:
    timer = world[Timer].get(build_site_timer_id(site))
    return timer.due if timer and timer.due is not None else site.fought + SURVIVAL_MINUTES


def compute_salvage_minutes(world: World, site: WreckSite, work: SalvageWork) -> int:
    return world.get_singleton(SalvageRates).minutes.get(work, 0) * site.wrecks


def create_salvage_job(world: World, site: WreckSite, work: SalvageWork, now: int) -> SalvageJob:
    return SalvageJob(began=now, ends=now + compute_salvage_minutes(world, site, work), gold=0, site=site.id, work=work)
