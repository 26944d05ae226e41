"""Entities as rows of a spreadsheet: CSV export, and CSV, .xlsx and .ods import."""
