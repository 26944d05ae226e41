"""The layers that open over the main screen: wizards, menus, prompts and pages."""
