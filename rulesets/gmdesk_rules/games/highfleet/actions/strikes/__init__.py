"""The actions of strikes."""

from gmdesk_rules.games.highfleet.actions.strikes import attacks, interception, launches, recovery

ACTIONS = (*launches.ACTIONS, *interception.ACTIONS, *attacks.ACTIONS, *recovery.ACTIONS)
