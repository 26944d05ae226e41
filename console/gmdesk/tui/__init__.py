"""The Textual console."""

import os

# Under the Kitty keyboard protocol a bare Shift is a key, and ctrl+c and `:` fail in the Russian layout.
# Textual reads this variable once, when it is imported.
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
