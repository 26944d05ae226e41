"""The actions of the tactical board."""

from gmdesk_rules.games.highfleet.actions.tactical import battles, helm

ACTIONS = (*battles.ACTIONS, *helm.ACTIONS)
