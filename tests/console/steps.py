"""Named steps for the console's tests, in place of key sequences."""

from tests.support.screen import ScreenDriver


class ConsoleSteps(ScreenDriver):
    """Each step returns the driver, so that steps can be chained. `travel` is an action of the caravan game."""

    def confirm_dialog(self):
        return self.press_keys("enter")

    def close_dialog(self):
        return self.press_keys("escape")

    def choose_next_option(self):
        return self.press_keys("down enter")

    def submit_command(self, command):
        return self.type_text(f":{command}\n")

    def undo_action(self):
        return self.press_keys("u")

    def select_next_row(self):
        return self.press_keys("down")

    def focus_detail(self):
        return self.press_keys("tab")

    def type_cell_value(self, value):
        return self.press_keys("=").type_text(str(value))

    def open_action_menu(self):
        return self.press_keys("enter")

    def open_command_line(self):
        return self.press_keys(":")

    def open_help(self):
        return self.press_keys("?")

    def open_log(self):
        return self.press_keys("J")

    def open_log_entry(self):
        return self.open_log().press_keys("enter")

    def open_setup(self):
        return self.press_keys("S")

    def open_forum(self):
        return self.press_keys("F")

    def open_creation_wizard(self):
        return self.press_keys("n")

    def open_edit_wizard(self):
        return self.press_keys("e")

    def open_travel_wizard(self, water=""):
        return self.press_keys("t").type_text(str(water))

    def open_pending_stop(self):
        return self.press_keys("w")

    def open_orders_editor(self):
        return self.open_forum().press_keys("o")

    def open_prose_editor(self):
        return self.open_forum().press_keys("p")

    def correct_order(self, text, delete_count=0):
        """Delete the last `delete_count` characters of the selected order's command, and append `text`."""
        return self.press_keys("e" + " backspace" * delete_count).type_text(text).confirm_dialog()

    def accept_orders(self):
        return self.press_keys("a")

    def copy_selection(self):
        return self.press_keys("y")

    def mark_post_sent(self):
        return self.press_keys("m")

    def repeat_last_roll(self):
        return self.press_keys("r enter")

    def choose_restore_point_option(self, query):
        return self.press_keys("P").type_text(f"{query}\n")

    def view_as_side(self, name):
        return self.press_keys("v").type_text(f"{name}\n")

    def view_as_master(self):
        return self.press_keys("v enter")

    def defer_background_jobs(self):
        """Stop running background work at once, and return the list that collects it as functions."""
        jobs = []
        self.run_in_background = lambda work, on_done: jobs.append(lambda: on_done(work))
        return jobs


def list_water_levels(driver):
    return [row["water"] for row in driver.world.tables["caravan.caravans"].values()]
