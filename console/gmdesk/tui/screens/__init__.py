"""The main screen and the campaign picker, which open the dialogs."""
