"""Timing a function, and printing the result as a row of a Markdown table."""

import subprocess
import time
from statistics import median


def format_miss(value, target):
    return " MISSED" if value > target else ""


def print_row(label, value, peer="", ratio=None, target=None, unit="ms"):
    verdict = "" if ratio is None else f"{ratio:.2f}x"
    verdict += "" if target is None else f", target {target:g}x{format_miss(ratio, target)}"
    print(f"| {label} | {value:.1f} {unit} | {peer} | {verdict} |", flush=True)


def print_comparison(label, value, peer_name, peer_value, target, unit="ms"):
    print_row(label, value, f"{peer_name} {peer_value:.1f} {unit}", value / peer_value, target, unit)


def measure_median_ms(function, repeat_count):
    def measure_once():
        start_time = time.perf_counter()
        function()
        return (time.perf_counter() - start_time) * 1000

    return median(measure_once() for _ in range(repeat_count))


def measure_process_ms(*command, repeat_count=9):
    return measure_median_ms(lambda: subprocess.run(command, check=True, capture_output=True), repeat_count)
