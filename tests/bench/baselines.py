"""Two Textual apps as baselines: `floor`, a minimal app, and `tabs`, which uses the stock tab widget."""

import sys

from textual.app import App
from textual.widgets import Static
lazy from textual.widgets import DataTable, TabbedContent, TabPane  # the minimal app must not load these


class MinimalApp(App):
    key_count = 0

    def compose(self):
        self.label = Static("READY")
        yield self.label

    def key_down(self):
        self.key_count += 1
        self.label.update(f"READY {self.key_count}")


class TabbedApp(App):
    """Eight tabs of forty rows, switched by digits, with animation off."""

    def compose(self):
        self.animation_level = "none"
        with TabbedContent() as self.tabs:
            for number in range(1, 9):
                table = DataTable()
                table.add_columns("READY", "Side", "Where", "Speed", "Fuel")
                table.add_rows([f"Fleet {number}.{row}", "Side", "Somewhere", row, row] for row in range(40))
                yield TabPane(f"Tab {number}", table, id=f"tab{number}")

    def on_key(self, event):
        if event.key.isdigit():
            self.tabs.active = f"tab{event.key}"


if __name__ == "__main__":
    {"floor": MinimalApp, "tabs": TabbedApp}[sys.argv[1]]().run()
