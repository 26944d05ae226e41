"""What can be salvaged from a wreck site, and by which side (HF-36)."""

from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite


def can_salvage(site: WreckSite, side: str, work: SalvageWork) -> bool:
    """Return whether `side` may do `work` at `site`. The winner may do any; any side may rescue its own survivors."""
    return site.winner in (None, side) or (work is SalvageWork.SURVIVORS and side in site.survivors)


def build_site_timer_id(site: WreckSite) -> str:
    return f"wrecks-{site.id}"


def list_remaining_work(site: WreckSite) -> list[SalvageWork]:
    """Return the work still possible at `site`. Radio rooms are listed even if empty, as their content is secret."""
    stocks = {
        SalvageWork.SURVIVORS: sum(site.survivors.values()) + site.strangers + len(site.tarkhans),
        SalvageWork.FUEL: site.fuel,
        SalvageWork.PARTS: site.parts,
        SalvageWork.CIPHERS: site.wrecks,
    }
    return [work for work, stock in stocks.items() if stock and work not in site.done]


def count_survivors(site: WreckSite, side: str) -> tuple[int, int]:
    """Return the number of survivors of `side` at `site`, and the number of all others."""
    own_count = site.survivors.get(side, 0)
    return own_count, sum(site.survivors.values()) + site.strangers - own_count
