"""The base of the actions that read something outside the state."""

from typing import Self

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.storage.store import CampaignStore


class ExternalInputAction(Action):
    """An action that needs the journal, a draft or a file. It is read before `apply`, which has no such access."""

    def load_inputs(self, store: CampaignStore) -> Self:
        """Return a copy of this action that holds what it needs."""
        raise NotImplementedError
